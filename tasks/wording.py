"""The visible side of a site: its description in one language, without the withheld facts."""

import zlib
from collections.abc import Collection
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from biogasbench.tasks.base import Language, Words
from biogasbench.tasks.description import Description, Entry, Item
from biogasbench.tasks.files import read_data
from biogasbench.tasks.kinds import Quantity, format_number, table
from biogasbench.tasks.plant_file import Amendment, Unit
from biogasbench.tasks.site import Site
from biogasbench.tasks.values import Stated


def describe(site: Site, language: Language, withheld: Collection[str]) -> Description:
    file = site.file
    return Description(
        site=file.name,
        language=language,
        tier=file.tier,
        look=file.look,
        seed=zlib.crc32(file.name.encode()),
        about=file.about[language] if file.about else "",
        feed=file.feed[language] if file.feed else "",
        items=tuple(_item(site, id, language, withheld) for id in file.components),
        pipes=tuple(pipe for pipe in site.pipes if table().media[pipe.medium].fact not in withheld),
        addendum=tuple(_sentence(site, amendment, language) for amendment in file.addendum),
    )


def unit_name(id: str, unit: Unit, language: Language) -> str:
    name = unit.label or table().roles[unit.role].name[language]
    return name if id in name.split() else f"{name[0].upper()}{name[1:]} {id}"


@cache
def _phrases() -> dict[str, Words]:
    return TypeAdapter(dict[str, Words]).validate_python(read_data(Path(__file__).with_name("phrases.yaml")))


def _item(site: Site, id: str, language: Language, withheld: Collection[str]) -> Item:
    unit = site.file.components[id]
    entries = [
        Entry(
            quantity=name,
            label=quantity.name[language],
            short=(quantity.short or quantity.name)[language] if quantity.short or stated.base else "",
            text=_value(site, stated, quantity, language),
        )
        for name, quantity in table().kinds[unit.kind].quantities.items()
        if name in (unit.model_extra or {}) and f"{id}.{name}" not in withheld
        for stated in [site.first_stated[id][name]]
    ]
    remarks = []
    if unit.status != "ordered":
        remarks.append(_phrases()[unit.status][language].format(base=unit.instead_of))
    if unit.like:
        remarks.append(
            _phrases()["like_except" if unit.model_extra else "like"][language].format(base=unit.like)
        )
    return Item(
        id=id,
        role=unit.role,
        name=unit_name(id, unit, language),
        line=unit.line,
        status=unit.status,
        like=unit.like,
        remarks=tuple(remarks),
        entries=tuple(entries),
    )


def _value(site: Site, stated: Stated, quantity: Quantity, language: Language) -> str:
    number = format_number(abs(stated.number), language, grouped=site.file.tier != "basic")
    amount = f"{number} {stated.unit}".strip()
    if stated.base:
        phrase = "same" if not stated.number else "more" if stated.number > 0 else "less"
        return _phrases()[phrase][language].format(amount=amount, base=stated.base)
    return quantity.show(stated.value, language) if quantity.choices else amount


def _sentence(site: Site, amendment: Amendment, language: Language) -> str:
    def say(phrase: str, *ends: object, id: str | None = None, **words: object) -> str:
        unit = unit_name(id, site.file.components[id], language) if id else None
        return _phrases()[phrase][language].format(*ends, unit=unit, **words)

    if amendment.change:
        id, name, stated = site.changed_value(amendment)
        quantity = site.quantity(id, name)
        phrase = "change_only" if site.followers(id, name) else "change"
        return say(
            phrase, id=id, quantity=quantity.name[language], value=_value(site, stated, quantity, language)
        )
    if amendment.reroute:
        return say("reroute", *site.single_link(amendment.reroute), *site.single_link(str(amendment.to)))
    if amendment.order:
        replaced = site.file.components[amendment.order].instead_of
        return say("order_instead" if replaced else "order", id=amendment.order, base=replaced)
    return say("cancel", id=amendment.cancel) if amendment.cancel else say("withdraw", amendment.withdraw)
