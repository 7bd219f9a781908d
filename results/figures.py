"""The figures of one run's episodes: whole, sliced, paired and over repeats."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import Literal, TypeVar, get_args

from biogasbench.results.rows import Row
from biogasbench.results.statistics import Estimate, difference, estimate, pass_at
from biogasbench.tasks.common.base import Frozen, Language, Modality, Regime, Tier

Metric = Literal["fidelity", "completeness", "measures", "no_inventions", "solved", "builds_ran"]
METRICS: tuple[Metric, ...] = get_args(Metric)
FACETS = {
    "modality": get_args(Modality),
    "language": get_args(Language),
    "regime": get_args(Regime),
    "tier": get_args(Tier),
}
_GAPS = (("modality", "sketch", "text"), ("modality", "pdf", "text"), ("regime", "incomplete", "complete"))
_MAX_K = 10

Key = TypeVar("Key")
Scores = dict[Metric, Estimate | None]


class Figures(Frozen):
    """Scores are over the episodes that have one; errors count in cost and tokens. None is unknown."""

    episodes: int
    scores: Scores
    cost: float | None
    cost_per_episode: float | None
    input_tokens: int | None
    output_tokens: int | None


class Slice(Frozen):
    by: str
    value: str
    episodes: int
    scores: Scores


class Gap(Frozen):
    """`value` minus `against`, over pairs of tasks that differ in nothing else."""

    value: str
    against: str
    pairs: int
    scores: Scores


def measure(row: Row, metric: Metric) -> float:
    if metric == "builds_ran":
        return 100.0 * (row.status == "scored")
    return 100.0 * bool(row.solved) if metric == "solved" else float(getattr(row, metric))


def grouped(rows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    """The episodes that have a score."""
    groups = defaultdict(list)
    for row in rows:
        if row.status != "error":
            groups[key(row)].append(row)
    return dict(groups)


def figures(rows: Sequence[Row]) -> Figures:
    scored = [row for row in rows if row.status != "error"]
    terms = {name: [getattr(r, name) for r in rows] for name in ("cost", "input_tokens", "output_tokens")}
    spent = {name: sum(part) if part and None not in part else None for name, part in terms.items()}
    each = None if spent["cost"] is None else spent["cost"] / len(rows)
    return Figures(episodes=len(scored), scores=_scores(scored), cost_per_episode=each, **spent)


def breakdowns(rows: Sequence[Row]) -> list[Slice]:
    parts = {
        (by, value): [row for row in rows if row.status != "error" and getattr(row, by) == value]
        for by, values in FACETS.items()
        for value in values
    }
    return [
        Slice(by=by, value=value, episodes=len(part), scores=_scores(part))
        for (by, value), part in parts.items()
        if part
    ]


def paired(pairs: Sequence[tuple[list[Row], list[Row]]]) -> Scores:
    """Second minus first. Each side of a pair is averaged first, so repeats need not match."""
    return {
        metric: difference([(a[0].plant, mean(a, metric), mean(b, metric)) for a, b in pairs])
        for metric in METRICS
    }


def mean(rows: Sequence[Row], metric: Metric) -> float:
    return fmean(measure(row, metric) for row in rows)


def gaps(rows: Sequence[Row]) -> list[Gap]:
    found = []
    for facet, value, against in _GAPS:
        base, other = (_cells(rows, facet, side) for side in (against, value))
        if pairs := [(base[cell], other[cell]) for cell in base if cell in other]:
            found.append(Gap(value=value, against=against, pairs=len(pairs), scores=paired(pairs)))
    return found


def over_repeats(rows: Sequence[Row], repeats: int) -> dict[str, Estimate | None]:
    """`pass@k` and `solved_in_every_repeat`, over the tasks that have a score in every repeat."""
    if repeats == 1:
        return {}
    whole = [task for task in grouped(rows, lambda row: row.task).values() if len(task) == repeats]
    tasks = [(task[0].plant, sum(bool(row.solved) for row in task)) for task in whole]
    return {
        f"pass@{k}": estimate((plant, pass_at(k, solved, repeats)) for plant, solved in tasks)
        for k in (*range(1, min(repeats, _MAX_K + 1)), repeats)
    } | {"solved_in_every_repeat": estimate((plant, 100.0 * (solved == repeats)) for plant, solved in tasks)}


def _scores(rows: Sequence[Row]) -> Scores:
    return {metric: estimate((row.plant, measure(row, metric)) for row in rows) for metric in METRICS}


def _cells(rows: Sequence[Row], facet: str, value: str) -> dict[tuple[str, ...], list[Row]]:
    rest = [name for name in ("plant", "modality", "language", "regime") if name != facet]
    chosen = (row for row in rows if getattr(row, facet) == value)
    return grouped(chosen, lambda row: tuple(getattr(row, name) for name in rest))
