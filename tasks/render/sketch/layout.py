"""From a description to its sheets: the most telling format in which everything fits."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from biogasbench.tasks.base import InputError
from biogasbench.tasks.description import Description, Item, Pipe
from biogasbench.tasks.render.sketch import panels
from biogasbench.tasks.render.sketch.placing import arrange, place
from biogasbench.tasks.render.sketch.routing import route
from biogasbench.tasks.render.sketch.sheet import PITCH, Box, Drawing, frame
from biogasbench.tasks.render.sketch.symbols import Detail, figure, is_tank

MAX_ITEMS = 80
MAX_SHEETS = 6


class Format(NamedTuple):
    detail: Detail
    zoom: float = 1
    caption_width: float = 150
    with_notes: bool = False
    """Whether the notes share the diagram's sheet."""
    by_medium: bool = False
    """Whether each medium has a diagram of its own."""


_FORMATS = (
    *(Format("data", zoom, width, True) for zoom in (1.3, 1.15, 1) for width in (190, 150)),
    Format("data", 1, 120, True),
    *(Format("data", zoom, width) for zoom in (1.15, 1) for width in (190, 150)),
    Format("data", 1, 120),
    Format("names", 1.15, 100),
    Format("names", 1, 100),
    Format("tags", 1.15),
    Format("tags"),
    Format("tags", by_medium=True),
)


def lay_out(description: Description) -> list[Drawing]:
    if len(description.items) <= MAX_ITEMS:
        for format in _FORMATS:
            if diagrams := _diagrams(description, format):
                sheets = diagrams + ([] if format.with_notes else _lists(description, format))
                if len(sheets) > MAX_SHEETS:
                    break
                for n, sheet in enumerate(sheets, 1):
                    sheet.add(panels.title_block(description, frame(sheet.zoom), n, len(sheets))[0])
                return sheets
    raise illegible(description, "it is too large for a sheet")


def illegible(description: Description, cause: str) -> InputError:
    return InputError(
        f"the sketch of {description.site!r} cannot be drawn legibly: {cause}; "
        "simplify the plant or give it a picture of your own"
    )


def _mountings(description: Description) -> tuple[dict[str, list[Item]], list[Pipe]]:
    """The agitators in each tank, and the pipes that are left to be drawn as lines."""
    items = {item.id: item for item in description.items}
    lines = [pipe for pipe in description.pipes if pipe.medium != "power"]
    piped = {id for pipe in lines for id in pipe.sources + pipe.targets}
    mounted: dict[str, list[Item]] = {id: [] for id in items}
    for pipe in (pipe for pipe in description.pipes if pipe.medium == "power"):
        agitators = [items[id] for id in pipe.sources if items[id].role == "mixer" and id not in piped]
        if len(agitators) == len(pipe.sources) and all(is_tank(items[id]) for id in pipe.targets):
            for id in pipe.targets:
                mounted[id] += agitators
        else:
            lines.append(pipe)
    return mounted, lines


def _long_heat_lines(items: Sequence[Item], pipes: Sequence[Pipe]) -> list[Pipe]:
    """The pipes from heating circuits to tanks, if they are so many that they would make a maze."""
    circuits = {item.id for item in items if item.role == "heating"}
    tanks = {item.id for item in items if is_tank(item)}
    lines = [p for p in pipes if p.medium == "heat" and set(p.sources) <= circuits and set(p.targets) <= tanks]
    return lines if sum(len(pipe.targets) for pipe in lines) > 2 else []


def _diagrams(description: Description, format: Format) -> list[Drawing]:
    border = frame(format.zoom)
    base = Drawing(zoom=format.zoom)
    bottom = panels.title_block(description, border, 1, 1)[1]
    if format.with_notes:
        width = (border.right - border.left) / 3
        rows = panels.notes(description, width)
        height = panels.least_height(rows, 3)
        bottom -= height
        base.add(panels.tabulate(panels.columns(rows, height), border.left, bottom, width))
    inner = Box(border.left, border.top, border.right, bottom).grown(-9)
    area = Box(*(ceil(edge / PITCH) for edge in inner[:2]), *(floor(edge / PITCH) for edge in inner[2:]))

    mounted, pipes = _mountings(description)
    inside = {agitator.id for agitators in mounted.values() for agitator in agitators}
    items = [item for item in description.items if item.id not in inside]
    broken = [] if format.detail == "data" else _long_heat_lines(items, pipes)
    figures = {
        item.id: figure(item, mounted[item.id], broken, description.language, format.detail, format.caption_width)
        for item in items
    }
    spots = place(arrange(items, pipes), figures, area)
    pipes = [pipe for pipe in pipes if pipe not in broken]
    if spots is None:
        return []
    for id, (x, y) in spots.items():
        base.add(figures[id].drawing, x * PITCH, y * PITCH)

    groups: Sequence[list[Pipe]] = [pipes]
    if format.by_medium:
        groups = [[p for p in pipes if p.medium == m] for m in dict.fromkeys(p.medium for p in pipes)]
    sheets = []
    for group in groups:
        sheet = route(base, group, {item.id for item in items if is_tank(item)}, area)
        if sheet is None:
            return []
        sheet.zoom = format.zoom
        sheet.add(base)
        sheet.add(panels.key(description, sheet, border))
        sheets.append(sheet)
    return sheets


def _lists(description: Description, format: Format) -> list[Drawing]:
    """The sheets of tables, lettered as large as one sheet allows."""
    for zoom, count in ((1.4, 2), (1.2, 2), (1.2, 3), (1.1, 3), (1, 3)):
        border = frame(zoom)
        width = (border.right - border.left) / count
        rows = [] if format.detail == "data" else panels.equipment(description, width)
        rows += panels.notes(description, width)
        filled = panels.columns(rows, panels.title_block(description, border, 1, 1)[1] - border.top)
        if len(filled) <= count:
            filled = panels.columns(rows, panels.least_height(rows, count))
            break
    sheets = []
    for first in range(0, len(filled), count):
        sheets.append(panels.tabulate(filled[first : first + count], border.left, border.top, width))
        sheets[-1].zoom = zoom
    return sheets
