"""Two runs, paired task by task."""

from math import isclose
from typing import Literal

from biogasbench.results.figures import METRICS, Metric, Scores, grouped, mean, paired
from biogasbench.results.leaderboard import incompleteness, rule_changes
from biogasbench.results.reading import RunRows, run_names
from biogasbench.results.records import Status
from biogasbench.results.rows import Row
from biogasbench.results.statistics import estimate
from biogasbench.results.summary import BUILTIN_LABEL
from biogasbench.tasks.common.base import Frozen, InputError


class Side(Frozen):
    run: str
    name: str
    model: str
    builtin: bool
    scores: Scores
    """Over the paired tasks."""


class Result(Frozen):
    """Of one task, averaged over its repeats."""

    scores: dict[Metric, float]
    statuses: list[Status]


class Move(Frozen):
    task: str
    first: Result
    second: Result

    @property
    def change(self) -> float:
        return self.second.scores["fidelity"] - self.first.scores["fidelity"]


class Comparison(Frozen):
    format: Literal["biogasbench-comparison/1"] = "biogasbench-comparison/1"
    first: Side
    second: Side
    tasks: int
    """Those with the same id and fingerprint, and a score in both runs."""
    differences: Scores
    """Second minus first, in points."""
    changed: list[Move]
    """Paired tasks whose result moved, the greatest loss of fidelity first."""
    other_fingerprint: list[str]
    only_in_first: list[str]
    only_in_second: list[str]
    without_score: list[str]
    warnings: list[str]


def compare(first: RunRows, second: RunRows) -> Comparison:
    runs = (first, second)
    had, has = ({task.id: task.fingerprint for task in run.manifest.tasks} for run in runs)
    before, after = (grouped(run.rows, lambda row: row.task) for run in runs)
    common = sorted(had.keys() & has.keys())
    same, altered = [id for id in common if had[id] == has[id]], [id for id in common if had[id] != has[id]]
    pairs = {id: (before[id], after[id]) for id in same if id in before and id in after}
    if not pairs:
        raise InputError(
            f"{first.path} and {second.path} have no scored task in common ({len(common)} share an id, and "
            f"{len(altered)} of those have another fingerprint); compare runs of the same tasks"
        )
    names = run_names(runs)
    sides = [
        Side(
            run=str(run.path),
            name=f"{name} ({BUILTIN_LABEL})" if run.manifest.builtin else name,
            model=run.manifest.model.spec,
            builtin=run.manifest.builtin,
            scores={m: estimate((tasks[id][0].plant, mean(tasks[id], m)) for id in pairs) for m in METRICS},
        )
        for run, name, tasks in zip(runs, names, (before, after), strict=True)
    ]
    moves = [Move(task=id, first=_result(a), second=_result(b)) for id, (a, b) in pairs.items()]
    warnings = [
        f"the second run has other rules, which can move scores too: {change}"
        for change in rule_changes(second.manifest.rules, first.manifest.rules)
    ]
    for run in runs:
        warnings += [f"damaged record: {line}" for line in run.damaged]
        if lack := incompleteness(run):
            warnings.append(f"{run.path} is {lack}")
    return Comparison(
        first=sides[0],
        second=sides[1],
        tasks=len(pairs),
        differences=paired(list(pairs.values())),
        changed=sorted(filter(_moved, moves), key=lambda move: move.change),
        other_fingerprint=altered,
        only_in_first=sorted(had.keys() - has.keys()),
        only_in_second=sorted(has.keys() - had.keys()),
        without_score=[id for id in same if id not in pairs],
        warnings=warnings,
    )


def _result(rows: list[Row]) -> Result:
    return Result(scores={m: mean(rows, m) for m in METRICS}, statuses=sorted({row.status for row in rows}))


def _moved(move: Move) -> bool:
    a, b = move.first, move.second
    return a.statuses != b.statuses or not all(isclose(a.scores[m], b.scores[m]) for m in METRICS)
