"""Where the parts of a plant stand. Digestate flows down one column, gas to the right, and heat back."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from statistics import fmean
from typing import NamedTuple

WIDTH, HEIGHT, COLUMN, ROW = 156, 40, 216, 66
_PROCESS, _BESIDE, _HOLDER = 1, 2, 3
_COLUMNS = {
    **dict.fromkeys(("Digester", "Pump", "Separator"), _PROCESS),
    **dict.fromkeys(("GasStorage", "HeatingSystem"), _BESIDE),
    **dict.fromkeys(("CHP", "BiogasUpgrading", "Boiler"), 4),
    "Flare": 5,
}

Cell = tuple[int, int]
Link = tuple[int, int]


class Route(NamedTuple):
    path: str
    tip: tuple[float, float, int]
    """Where it ends, and its direction there in degrees."""
    middle: tuple[float, float]


def place(kinds: Sequence[str], links: Sequence[Link]) -> dict[int, Cell]:
    """Column and row of each part. Parts are numbered as in `kinds`."""
    near: dict[int, list[int]] = defaultdict(list)
    for a, b in links:
        near[a].append(b)
        near[b].append(a)
    columns = [_COLUMNS.get(kind, 0) for kind in kinds]
    for part, kind in enumerate(kinds):
        if kind == "GasStorage" and near[part] and all(columns[other] != _PROCESS for other in near[part]):
            columns[part] = _HOLDER
    rows: dict[int, int] = {}
    top = 0
    for tank in _downstream([part for part, column in enumerate(columns) if column == _PROCESS], links):
        rows[tank], height = top, 1
        for side in (0, _BESIDE):
            own = sorted(
                {p for p in near[tank] if columns[p] == side} - rows.keys(), key=lambda p: (kinds[p], p)
            )
            rows |= {part: top + offset for offset, part in enumerate(own)}
            height = max(height, len(own))
        top += height
    taken = {(columns[part], row) for part, row in rows.items()}
    for part in sorted(set(range(len(kinds))) - rows.keys(), key=lambda part: (columns[part], part)):
        wish = int(fmean([rows[other] for other in near[part] if other in rows] or [0]))
        nearest = (row for step in count() for row in (wish + step, wish - step) if row >= 0)
        rows[part] = next(row for row in nearest if (columns[part], row) not in taken)
        taken.add((columns[part], rows[part]))
    used = sorted(set(columns))
    return {part: (used.index(columns[part]), row) for part, row in rows.items()}


def routes(cells: Mapping[int, Cell], links: Sequence[Link]) -> list[Route]:
    """A line for each link that passes through no box, and has its own place on each box's side."""
    taken = set(cells.values())
    ends = [(cells[a], cells[b]) for a, b in links]
    sides = [_sides(a, b, taken) for a, b in ends]
    ports: dict[tuple[Cell, str], list[tuple[int, int, int]]] = defaultdict(list)
    for index, (pair, pair_sides) in enumerate(zip(ends, sides, strict=True)):
        for end in (0, 1):
            ports[pair[end], pair_sides[end]].append((pair[1 - end][1], index, end))
    points = {}
    for ((column, row), side), users in ports.items():
        for number, (_, index, end) in enumerate(sorted(users)):
            along = (number - (len(users) - 1) / 2) * min(1 / 4, 0.85 / len(users)) + 0.5
            x, y = {"left": (0, along), "right": (1, along), "top": (along, 0), "bottom": (along, 1)}[side]
            points[index, end] = round(column * COLUMN + x * WIDTH), round(row * ROW + y * HEIGHT)
    return [_route(points[i, 0], points[i, 1], *ends[i], sides[i][1], taken) for i in range(len(links))]


def _downstream(parts: list[int], links: Sequence[Link]) -> list[int]:
    """Each part after all that feed it, with the parts of one line together. A loop is cut where it closes."""
    inner = [(a, b) for a, b in links if a in parts and b in parts and a != b]
    forward: list[Link] = []
    seen: set[int] = set()

    def walk(part: int, path: set[int]) -> None:
        if part not in seen:
            seen.add(part)
            for a, b in inner:
                if a == part and b not in path:
                    forward.append((a, b))
                    walk(b, path | {b})

    for part in parts:
        walk(part, {part})
    order: list[int] = []

    def add(part: int) -> None:
        if part not in order:
            for source in sorted(a for a, b in forward if b == part):
                add(source)
            order.append(part)

    for part in sorted(parts, key=lambda part: any(a == part for a, _ in forward)):
        add(part)
    return order


def _sides(a: Cell, b: Cell, taken: set[Cell]) -> tuple[str, str]:
    if a[0] != b[0]:
        return ("right", "left") if a[0] < b[0] else ("left", "right")
    clear = a[1] < b[1] and all((a[0], row) not in taken for row in range(a[1] + 1, b[1]))
    return ("bottom", "top") if clear else ("left", "left")


def _route(start: Cell, end: Cell, a: Cell, b: Cell, side: str, taken: set[Cell]) -> Route:
    (x0, y0), (x1, y1) = start, end
    if side == "top":
        return Route(f"M{x0} {y0}L{x1} {y1 - 5}", (x1, y1, 90), ((x0 + x1) / 2 + 14, (y0 + y1) / 2))
    if a[0] == b[0]:
        x = x0 - min(14 + 5 * abs(a[1] - b[1]), COLUMN - WIDTH - 12)
        bend = 4 if a == b else 8 if y1 > y0 else -8
        path = f"M{x0} {y0}H{x + 8}Q{x} {y0} {x} {y0 + bend}V{y1 - bend}Q{x} {y1} {x + 8} {y1}H{x1 - 5}"
        return Route(path, (x1, y1, 0), (x, (y0 + y1) / 2))
    step, gutter = 1 if a[0] < b[0] else -1, COLUMN - WIDTH
    path, x, y = f"M{x0} {y0}", x0, y0
    for column in range(a[0] + step, b[0], step):
        row = min(a, b)[1]
        level = y0 if step > 0 else y1
        if (column, row) in taken:
            level = row * ROW + (ROW + HEIGHT) // 2
        path += _curve(x, y, x + step * gutter, level) + f"h{step * WIDTH}"
        x, y = x + step * COLUMN, level
    path += _curve(x, y, x1 - step * 7, y1)
    return Route(path, (x1, y1, 0 if step > 0 else 180), ((x + x1 - step * 7) / 2, (y + y1) / 2))


def _curve(x0: int, y0: int, x1: int, y1: int) -> str:
    middle = (x0 + x1) // 2
    return f"C{middle} {y0} {middle} {y1} {x1} {y1}"
