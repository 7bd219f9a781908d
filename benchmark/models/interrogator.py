"""A scripted solver that shows how much of a plant the oracle gives away. It never sees a task."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import get_args

from biogasbench.tasks.common.base import Language
from biogasbench.tasks.plant.graph import ExpectedComponent, ExpectedConnection, ExpectedValue, Reference
from biogasbench.tasks.plant.kinds import Quantity, table
from biogasbench.tasks.plant.solution import write_program
from biogasbench.tasks.plant.values import Stated, expect

_LANGUAGES = get_args(Language)
_SENTENCE = re.compile(r"(?<=\.) (?=[A-ZÄÖÜ])")
_PRESENT = re.compile(r"(?:The plant has|Vorhanden): (.+)\.")
_ROUTE = re.compile(r"([^:;→]+) → ([^;]+?)(?:;|\.$)")


def questions() -> list[str]:
    """For every role, quantity and medium there is. They fit into one round."""
    return [*_on_roles(), *_on_quantities(), *(medium.fact for medium in table().media.values())]


def program_from(answers: Mapping[str, str]) -> str:
    """`answers` holds the oracle's words by question. What they leave open stays at the library's default."""
    kinds: dict[str, str] = {}
    stated: dict[str, dict[str, Stated]] = defaultdict(dict)
    for question, kind in _on_roles().items():
        for match in _matches(_PRESENT, answers.get(question, "")):
            kinds |= dict.fromkeys(match[1].split(", "), kind)
    for question, kind in _on_quantities().items():
        for unit, name, value in _values(kind, answers.get(question, "")):
            kinds[unit], stated[unit][name] = kind, Stated(value)
    routes = [
        (match[1].strip(), match[2], name)
        for name, medium in table().media.items()
        for match in _ROUTE.finditer(answers.get(medium.fact, ""))
    ]
    kinds = {end: named for route in routes for end in route[:2] if (named := _kind_by_name(end))} | kinds
    components = [
        ExpectedComponent(id=unit, kind=kind, label=unit, values=dict(_scored(kind, stated[unit])))
        for unit, kind in kinds.items()
    ]
    connections = [
        ExpectedConnection(
            source=_outlet(source, kinds[source], medium),
            target=_outlet(target, kinds[target], medium),
            type=medium,
        )
        for source, target, medium in routes
        if source in kinds and target in kinds
    ]
    return write_program(Reference(components=tuple(components), connections=tuple(connections)))


def _on_roles() -> dict[str, str]:
    return {
        f"Is there any {role.name.en}?": role.kind for role in table().roles.values() if not role.optional
    }


def _on_quantities() -> dict[str, str]:
    return {
        f"What is the {quantity.name.en} of every {kind.name.en}?": key
        for key, kind in table().kinds.items()
        for quantity in kind.quantities.values()
    }


def _matches(pattern: re.Pattern[str], answer: str) -> Iterator[re.Match[str]]:
    return filter(None, map(pattern.fullmatch, _SENTENCE.split(answer)))


def _values(kind: str, answer: str) -> Iterator[tuple[str, str, float | str]]:
    for name, quantity in table().kinds[kind].quantities.items():
        words = "|".join(re.escape(quantity.name[language]) for language in _LANGUAGES)
        for match in _matches(re.compile(rf"(.+), (?:{words}): (.+)\."), answer):
            if (value := _value(match[2], quantity)) is not None:
                yield match[1], name, value


def _value(text: str, quantity: Quantity) -> float | str | None:
    if quantity.dimension is None:
        return next((key for key, words in quantity.choices.items() if text in (words.en, words.de)), None)
    dimension = table().dimensions[quantity.dimension]
    match = re.fullmatch(rf"([\d.,]+) {re.escape(dimension.shown)}", text)
    return dimension.to_library(float(match[1].replace(",", ".")), dimension.shown) if match else None


def _scored(kind: str, stated: Mapping[str, Stated]) -> Iterator[tuple[str, ExpectedValue]]:
    for name, quantity in table().kinds[kind].quantities.items():
        with suppress(ValueError):  # figures that contradict each other give no value
            if quantity.scored and (value := expect(name, quantity, stated)):
                yield name, value


def _kind_by_name(unit: str) -> str | None:
    for role in table().roles.values():
        if not role.optional and any(role.name[language].lower() in unit.lower() for language in _LANGUAGES):
            return role.kind
    return None


def _outlet(unit: str, kind: str, medium: str) -> str:
    """A tank's gas passes through its storage."""
    through_storage = medium == "gas" and table().kinds[kind].adds == "GasStorage"
    return unit + table().kinds["GasStorage"].suffix if through_storage else unit
