"""Where the figures go: the liquid flows left to right, and gas and heat come back in a row below."""

from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import count

from biogasbench.tasks.description import Item, Pipe
from biogasbench.tasks.render.sketch.sheet import Box
from biogasbench.tasks.render.sketch.symbols import Figure, is_tank

_PROCESS = ("feeder", "reception_pit", "hydrolysis", "fermenter", "post_digester", "separator")
_STAGES = (*_PROCESS, "digestate_store", "pump", "mixer")
_ENERGY = ("heating", "boiler", "chp", "upgrading", "gas_holder")
_LEAST_GAP, _MOST_GAP = 2, 9
"""Free grid lines between neighbours."""

Column = dict[int, str]
"""The ids in a column, by row."""


def arrange(items: Sequence[Item], pipes: Sequence[Pipe]) -> list[list[Column]]:
    """Blocks of columns, from top to bottom."""
    process = {item.id: item for item in items if item.role not in _ENERGY}
    liquid = [pipe for pipe in pipes if pipe.medium == "liquid"]
    edges = [(a, b) for pipe in liquid for a in pipe.sources for b in pipe.targets if {a, b} <= set(process)]
    piped = {id: item for id, item in process.items() if any(id in edge for edge in edges)}
    columns = _layers(piped, edges)
    loose = sorted((item for item in process.values() if item.id not in piped), key=_stage)
    energy = sorted((item for item in items if item.role in _ENERGY), key=lambda i: _ENERGY.index(i.role))
    for pipe in reversed([pipe for pipe in pipes if pipe.medium == "heat"]):
        # Heating circuits stand next to their sources.
        group = [item for item in energy if item.id in pipe.sources + pipe.targets]
        if any(item.id in pipe.targets for item in group):
            energy = group + [item for item in energy if item not in group]
    if not columns:
        columns, loose = [{0: item.id} for item in loose if item.role != "mixer"], [
            item for item in loose if item.role == "mixer"
        ]
    rows = {row for column in columns for row in column}
    for item in loose[:]:
        # Tanks are taller than the rest, so only they would make a row grow.
        free = [(column, row) for row in sorted(rows) for column in columns if row not in column]
        if free and not is_tank(item):
            column, row = free[0 if item.role in _PROCESS[:2] else -1]
            column[row] = item.id
            loose.remove(item)
    return [block for block in (columns, [{0: item.id} for item in loose + energy]) if block]


def _stage(item: Item) -> int:
    return _STAGES.index(item.role) if item.role in _STAGES else len(_STAGES)


def _forward(items: dict[str, Item], edges: list[tuple[str, str]]) -> dict[str, list[str]]:
    """What feeds each item, without the pipes that lead back. Those are the ones against the stages."""
    stage = {id: _stage(item) for id, item in items.items()}
    for id in (id for id, item in items.items() if item.role == "pump"):
        stage[id] = max((stage[a] for a, b in edges if b == id), default=0)
    feeds: dict[str, list[str]] = {id: [] for id in items}
    upstream = {id: {id} for id in items}
    for a, b in sorted(edges, key=lambda edge: max(0, stage[edge[0]] - stage[edge[1]])):
        if b not in upstream[a]:
            feeds[b].append(a)
            for above in upstream.values():
                if b in above:
                    above |= upstream[a]
    return feeds


def _layers(items: dict[str, Item], edges: list[tuple[str, str]]) -> list[Column]:
    feeds = _forward(items, edges)
    order = list(TopologicalSorter(feeds).static_order())
    rank: dict[str, int] = {}
    for id in order:
        rank[id] = max((rank[a] + 1 for a in feeds[id]), default=0)
    for id in reversed(order):
        if len(feeds[id]) == 0 or items[id].role == "pump":
            rank[id] = min((rank[b] - 1 for b in items if id in feeds[b]), default=rank[id])

    lines = list(dict.fromkeys(item.line for item in items.values() if item.line))
    columns: list[Column] = [{} for _ in range(max(rank.values(), default=-1) + 1)]
    row: dict[str, int] = {}
    for id in sorted(items, key=lambda id: (not feeds[id] and not is_tank(items[id]), rank[id])):
        neighbours = [row[other] for other in row if other in feeds[id] or id in feeds[other]]
        line = items[id].line
        wanted = lines.index(line) if line else min(neighbours, default=0)
        free = (n for n in count() if n not in columns[rank[id]])
        row[id] = min((next(free) for _ in range(wanted + 1)), key=lambda n: abs(n - wanted))
        columns[rank[id]][row[id]] = id
    return [column for column in columns if column]


def place(
    blocks: list[list[Column]], figures: dict[str, Figure], area: Box
) -> dict[str, tuple[int, int]] | None:
    """The grid point of each figure, or None if they do not fit into `area`, which is in grid cells."""
    bands = [band for block in blocks for band in _bands(block, figures, area.right - area.left + 1)]
    xs: dict[str, int] = {}
    rows: list[list[str]] = []
    for band in bands:
        spans = [_span([figures[id] for id in column.values()], 0) for column in band]
        if not (centres := _spread(spans, area.left, area.right)):
            return None
        xs |= {id: x for column, x in zip(band, centres, strict=True) for id in column.values()}
        used = sorted({row for column in band for row in column})
        rows += [[column[row] for column in band if row in column] for row in used]
    ys = _spread([_span([figures[id] for id in row], 1) for row in rows], area.top, area.bottom)
    return {id: (xs[id], y) for row, y in zip(rows, ys, strict=True) for id in row} if ys else None


def _span(figures: list[Figure], axis: int) -> tuple[int, int]:
    return int(min(f.reach[axis] for f in figures)), int(max(f.reach[axis + 2] for f in figures))


def _bands(block: list[Column], figures: dict[str, Figure], width: float) -> Iterator[list[Column]]:
    """A block that is too wide goes on below, like a line of text."""
    band: list[Column] = []
    used = 0
    for column in block:
        low, high = _span([figures[id] for id in column.values()], 0)
        if band and used + high - low + 1 + _LEAST_GAP > width:
            yield band
            band, used = [], 0
        band.append(column)
        used += high - low + 1 + _LEAST_GAP
    yield band


def _spread(spans: list[tuple[int, int]], first: float, last: float) -> list[int]:
    """The origins of spans set evenly between two grid lines, or none if they do not fit."""
    spare = last - first + 1 - sum(high - low + 1 for low, high in spans)
    if spare < _LEAST_GAP * len(spans):
        return []
    gap = min(_MOST_GAP, spare / len(spans))
    edge = first + (spare - gap * (len(spans) - 1)) / 2
    origins = []
    for low, high in spans:
        origins.append(int(edge + 0.5) - low)
        edge += high - low + 1 + gap
    return origins
