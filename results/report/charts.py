"""The geometry of the chart of fidelity against cost."""

from math import ceil, floor, log10
from typing import NamedTuple

from biogasbench.results.leaderboard import Board, Entry

_CHEAPEST, _DEAREST = 1e-9, 1e9


class CostChart(NamedTuple):
    """Places are percentages along a logarithmic axis."""

    ticks: list[tuple[float, str]]
    points: list[tuple[float, Entry]]


def cost_chart(runs: list[Entry], board: Board) -> CostChart:
    """Of the runs that have a score and a known cost above zero."""
    priced = [
        (log10(cost), run)
        for run in runs
        if _CHEAPEST < (cost := run.boards[board].cost_per_episode or 0) < _DEAREST
        and run.boards[board].episodes
    ]
    if not priced:
        return CostChart([], [])
    low, high = floor(min(x for x, _ in priced) - 0.1), ceil(max(x for x, _ in priced) + 0.1)
    ticks = [(100 * (x - low) / (high - low), f"${10.0**x:,.{max(-x, 0)}f}") for x in range(low, high + 1)]
    return CostChart(ticks, [(100 * (x - low) / (high - low), run) for x, run in priced])
