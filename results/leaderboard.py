"""Which runs may be ranked together, and their places."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, get_args

from pydantic import JsonValue

from biogasbench.results.figures import Figures, Gap, Slice, breakdowns, figures, gaps, over_repeats
from biogasbench.results.reading import RunRows, run_names
from biogasbench.results.records import Manifest, Rules, Status
from biogasbench.results.statistics import Estimate, rank_range
from biogasbench.results.store import safe_name
from biogasbench.results.summary import BUILTIN_LABEL
from biogasbench.scorers.score import Rule
from biogasbench.tasks.common.base import Frozen

Board = Literal["all", "without_sketches"]
BOARDS: tuple[Board, ...] = get_args(Board)


class Standing(Figures):
    rank: tuple[int, int] | None
    """The best and the worst place that the intervals leave open."""


class CommonFinding(Frozen):
    rule: Rule
    subject: str | None
    """None counts the rule as a whole."""
    episodes: int


class Entry(Frozen):
    id: str
    name: str
    model: str
    builtin: bool
    unranked: tuple[str, ...]
    """Why the run is listed apart. Empty for a ranked one."""
    created: datetime
    settings: dict[str, JsonValue]
    vision: bool
    rules: Rules
    library: str
    sandbox: str
    tasks: int
    plants: int
    repeats: int
    statuses: dict[Status, int]
    boards: dict[Board, Standing]
    breakdowns: list[Slice]
    gaps: list[Gap]
    over_repeats: dict[str, Estimate | None]
    findings: list[CommonFinding]
    damaged: list[str]


class Leaderboard(Frozen):
    format: Literal["biogasbench-report/1"] = "biogasbench-report/1"
    public: bool
    runs: list[Entry]
    unreadable: list[str]
    """A line for each folder that was left out."""

    def ordered(self, board: Board) -> list[Entry]:
        """Ranked runs first, each group by falling fidelity."""

        def place(entry: Entry) -> tuple[bool, bool, float]:
            fidelity = entry.boards[board].scores["fidelity"]
            return bool(entry.unranked), entry.builtin, -fidelity.mean if fidelity else 1

        return sorted(self.runs, key=place)


def run_id(index: int, manifest: Manifest) -> str:
    return f"{index + 1}-{safe_name(manifest.model.spec)}"


def rule_changes(one: Rules, other: Rules) -> list[str]:
    return [
        f"{name.replace('_', ' ')}: {_or_none(value)} instead of {_or_none(getattr(other, name))}"
        for name, value in one
        if value != getattr(other, name)
    ]


def leaderboard(runs: Sequence[RunRows], unreadable: Sequence[str] = (), public: bool = False) -> Leaderboard:
    """With `public`, nothing in it names a task, a plant or a file, or tells what a finding is about."""
    reasons = _reasons(runs)
    boards = {
        "all": _standings([figures(run.rows) for run in runs], reasons),
        "without_sketches": _standings(
            [figures([row for row in run.rows if row.modality != "sketch"]) for run in runs], reasons
        ),
    }
    entries = []
    for index, (run, name) in enumerate(zip(runs, run_names(runs, public), strict=True)):
        manifest = run.manifest
        settings = manifest.model.model_dump(exclude={"spec", "base_url", "params"}, exclude_none=True)
        entries.append(
            Entry(
                id=run_id(index, manifest),
                name=name,
                model=manifest.model.spec,
                builtin=manifest.builtin,
                unranked=reasons[index],
                created=manifest.created,
                settings=settings | ({} if public else manifest.model.params),
                vision=manifest.vision,
                rules=manifest.rules,
                library=manifest.library,
                sandbox=manifest.sandbox,
                tasks=len(manifest.tasks),
                plants=len({task.plant for task in manifest.tasks}),
                repeats=manifest.repeats,
                statuses=dict(Counter(row.status for row in run.rows).most_common()),
                boards={board: boards[board][index] for board in BOARDS},
                breakdowns=breakdowns(run.rows),
                gaps=gaps(run.rows),
                over_repeats=over_repeats(run.rows, manifest.repeats),
                findings=[
                    CommonFinding(rule=rule, subject=subject or None, episodes=count)
                    for (rule, subject), count in sorted(run.findings.items(), key=lambda f: (-f[1], f[0]))
                    if not (public and subject)
                ],
                damaged=["a record" if public else line for line in run.damaged],
            )
        )
    left_out = ["a run folder" if public else line for line in unreadable]
    return Leaderboard(public=public, runs=entries, unreadable=left_out)


def incompleteness(run: RunRows) -> str | None:
    planned = len(run.manifest.tasks) * run.manifest.repeats
    scored = sum(row.status != "error" for row in run.rows)
    return None if scored == planned else f"incomplete: {scored} of {planned} episodes have a score"


def _reasons(runs: Sequence[RunRows]) -> list[tuple[str, ...]]:
    """The largest group of like runs is ranked; of equal groups, that with more tasks, then the first."""
    keys = [(tuple(sorted(t.fingerprint for t in run.manifest.tasks)), run.manifest.rules) for run in runs]
    groups = Counter(
        key for key, run in zip(keys, runs, strict=True) if not (run.manifest.builtin or incompleteness(run))
    )
    ranked = max(groups, key=lambda key: (groups[key], len(key[0])), default=None)
    found = []
    for run, (tasks, rules) in zip(runs, keys, strict=True):
        reasons = [BUILTIN_LABEL if run.manifest.builtin else None, incompleteness(run)]
        if ranked and tasks != ranked[0]:
            shared = (Counter(tasks) & Counter(ranked[0])).total()
            reasons.append(f"other tasks: {shared} of its {len(tasks)} are among the ranked {len(ranked[0])}")
        if ranked:
            reasons += [f"other {change}" for change in rule_changes(rules, ranked[1])]
        found.append(tuple(filter(None, reasons)))
    return found


def _standings(runs: list[Figures], reasons: list[tuple[str, ...]]) -> list[Standing]:
    ranked = [None if why else run.scores["fidelity"] for run, why in zip(runs, reasons, strict=True)]
    field = [fidelity for fidelity in ranked if fidelity]
    return [
        Standing(rank=rank_range(fidelity, field) if fidelity else None, **dict(run))
        for run, fidelity in zip(runs, ranked, strict=True)
    ]


def _or_none(value: object) -> object:
    return "none" if value is None else value
