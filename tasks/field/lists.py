"""The equipment list as a PDF, and the diagram's content as a line and valve list."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from biogasbench.tasks.field.survey import End, Survey, say
from biogasbench.tasks.plant.description import Item
from biogasbench.tasks.plant.kinds import table
from biogasbench.tasks.render.prose import capitalised
from biogasbench.tasks.render.typesetting import Block, FilledRow, PageRow, Stationery, typeset

BLANK = "________"
_COLOURS = {"black": "0 0 0", "accent": "0 0 0", "light": "0.7 0.7 0.7", "tint": "0.92 0.92 0.92"}


def line_list(survey: Survey) -> str:
    def side(ends: Sequence[End]) -> str:
        return ", ".join(f"{end.unit} ({end.valve})" if end.valve else end.unit for end in ends)

    language, media = survey.language, table().media
    lines = [
        f"L{number} | {media[line.medium].name[language]} | {side(line.sources)} | {side(line.targets)}"
        for number, line in enumerate(survey.lines, 1)
    ]
    states = {end.valve: end.state for line in survey.lines for end in line.ends if end.valve}
    valves = [f"{tag} | {say(states[tag], language)}" for tag in sorted(states, key=_by_number)]
    agitators = [f"{pipe.sources[0]} | {pipe.targets[0]}" for pipe in survey.pipes]
    tables = {"line_list": lines, "valve_list": valves, "agitator_list": agitators}
    return "\n\n".join("\n".join([say(key, language), *rows]) for key, rows in tables.items() if rows)


def equipment_list(survey: Survey) -> bytes:
    language = survey.language
    title = f"{say('site', language, survey.site)}: {say('equipment', language)}"
    paper = Stationery(
        title=title,
        author="",
        font="sans",
        size=8.5,
        colours=_COLOURS,
        logo="",
        head=lambda _: [(PageRow(cells=(), bold=True, size=1.5, rule="black"), (title,))],
        foot=lambda *numbers: [(PageRow(cells=(), right=(0,)), (say("page", language, *numbers),))],
    )
    return typeset([Block([(PageRow(cells=(), before=8), (survey.feed,))]), *_tables(survey)], paper)


def cells(survey: Survey, item: Item) -> dict[str, str]:
    """What the list prints for each of an item's quantities."""
    printed = {entry.quantity: entry.text for entry in item.entries}
    unsure = dict.fromkeys(survey.blank, BLANK) | {key: both[0] for key, both in survey.rechecked.items()}
    return printed | {
        key.partition(".")[2]: text for key, text in unsure.items() if key.startswith(f"{item.id}.")
    }


def noted(survey: Survey, item: Item) -> str:
    """The item's second figures."""
    quantities = table().kinds[table().roles[item.role].kind].quantities
    return "; ".join(
        f"{quantity.name[survey.language]} {survey.rechecked[key][1]}"
        for name, quantity in quantities.items()
        if (key := f"{item.id}.{name}") in survey.rechecked
    )


def _by_number(tag: str) -> list[str]:
    return [part.zfill(6) for part in re.split(r"(\d+)", tag)]


def _tables(survey: Survey) -> Iterator[Block]:
    """One table for each kind, with a column for each quantity."""
    language, roles = survey.language, list(table().roles)
    ordered = sorted(survey.items, key=lambda item: (roles.index(item.role), _by_number(item.id)))
    for name, kind in table().kinds.items():
        items = [item for item in ordered if table().roles[item.role].kind == name]
        columns = [q for q in kind.quantities if any(q in cells(survey, item) for item in items)]
        if not columns:
            continue
        names = [capitalised(kind.quantities[q].name[language]) for q in columns]
        # A head that wrapped would come apart in the PDF's text, so each column is as wide as its head needs.
        needs = [max(len(each), 14) + 2 for each in names]
        edges = tuple(accumulate([0, 40, 85, *(360 * need / sum(needs) for need in needs)]))
        heads: FilledRow = (
            PageRow(cells=(), edges=edges, bold=True, size=0.8, fill="tint", before=12),
            (say("tag", language), say("name", language), *names),
        )
        for item in items:
            printed = cells(survey, item)
            texts = item.id, item.name.removesuffix(f" {item.id}"), *(printed.get(q, "–") for q in columns)
            rows = [(PageRow(cells=(), edges=edges, rule="light"), texts)]
            if note := noted(survey, item):
                remark = f"{say('rechecked', language)} ({item.id}): {note}"
                rows.append((PageRow(cells=(), edges=(edges[1], edges[-1]), rule="light"), (remark,)))
            yield Block([heads, *rows]) if item is items[0] else Block(rows, heads=[heads])
