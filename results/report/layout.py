"""Where the parts of a plant stand. Digestate flows down one column, gas to the right, and heat back."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from statistics import fmean
from typing import NamedTuple

WIDTH, HEIGHT, COLUMN, ROW = 156, 40, 216, 66
_PROCESS, _BESIDE, _HOLDER, _USERS = 1, 2, 3, 4
_TRACKS, _CROWD = 4, 10
_COLUMNS = {
    **dict.fromkeys(("Digester", "Pump", "Separator"), _PROCESS),
    **dict.fromkeys(("GasStorage", "HeatingSystem"), _BESIDE),
    **dict.fromkeys(("CHP", "BiogasUpgrading", "Boiler"), _USERS),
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
    # Many lines to the gas users get the holder's column to spread in, even where there is no holder.
    crowded = sum({columns[a], columns[b]} == {_BESIDE, _USERS} for a, b in links) > _CROWD
    used = sorted({*columns, _HOLDER} if crowded else set(columns))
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
    tracks = _tracks({i: ends[i] for i, pair in enumerate(sides) if pair == ("left", "left")})
    return [
        _loop(points[i, 0], points[i, 1], tracks[i])
        if i in tracks
        else _route(points[i, 0], points[i, 1], a, b, taken)
        for i, (a, b) in enumerate(ends)
    ]


def _downstream(parts: list[int], links: Sequence[Link]) -> list[int]:
    """Each part after all that feed it, and each line together. A loop is cut where it closes."""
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


def _tracks(loops: Mapping[int, tuple[Cell, Cell]]) -> dict[int, int]:
    """Lines that run beside one column keep apart, the shortest nearest to it."""
    used: set[tuple[int, int, int]] = set()
    tracks = {}
    for index, (a, b) in sorted(loops.items(), key=lambda loop: abs(loop[1][0][1] - loop[1][1][1])):
        rows = range(min(a, b)[1], max(a, b)[1] + 1)
        free = (t for t in range(_TRACKS) if used.isdisjoint((a[0], row, t) for row in rows))
        tracks[index] = next(free, _TRACKS - 1)
        used.update((a[0], row, tracks[index]) for row in rows)
    return tracks


def _loop(start: Cell, end: Cell, track: int) -> Route:
    (x0, y0), (x1, y1) = start, end
    x, bend = x0 - 20 - 9 * track, max(-8, min((y1 - y0) // 2, 8))
    path = f"M{x0} {y0}H{x + 8}Q{x} {y0} {x} {y0 + bend}V{y1 - bend}Q{x} {y1} {x + 8} {y1}H{x1 - 5}"
    return Route(path, (x1, y1, 0), (x, y0 + 2 * bend))


def _route(start: Cell, end: Cell, a: Cell, b: Cell, taken: set[Cell]) -> Route:
    (x, y), (x1, y1) = start, end
    if a[0] == b[0]:
        return Route(f"M{x} {y}L{x1} {y1 - 5}", (x1, y1, 90), ((x + x1) / 2 + 14, (y + y1) / 2))
    path, step, row = f"M{x} {y}", 1 if a[0] < b[0] else -1, min(a, b)[1]
    for column in range(a[0] + step, b[0], step):
        if any(cell[0] == column for cell in taken):
            level = row * ROW + (ROW + HEIGHT) // 2 if (column, row) in taken else min(start, end)[1]
            entry = column * COLUMN + (WIDTH if step < 0 else 0)
            path += _curve(x, y, entry, level) + f"h{step * WIDTH}"
            x, y = entry + step * WIDTH, level
    path += _curve(x, y, x1 - step * 7, y1)
    return Route(path, (x1, y1, 0 if step > 0 else 180), ((x + x1 - step * 7) / 2, (y + y1) / 2))


def _curve(x0: int, y0: int, x1: int, y1: int) -> str:
    middle = (x0 + x1) // 2
    return f"C{middle} {y0} {middle} {y1} {x1} {y1}"
