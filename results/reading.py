"""A run as statistics need it: flat rows and counts of findings, without the episodes themselves."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from biogasbench.results.records import Episode, Manifest
from biogasbench.results.rows import Row, episode_row
from biogasbench.results.store import EPISODES, MANIFEST, episode_name, read_episodes, read_manifest
from biogasbench.scorers.score import Finding, Rule
from biogasbench.tasks.base import InputError
from biogasbench.tasks.kinds import table

MAX_EPISODES = 5_000_000


@dataclass
class Reading:
    path: Path
    manifest: Manifest
    rows: list[Row] = field(default_factory=list)
    findings: Counter[tuple[Rule, str]] = field(default_factory=Counter)
    """Episodes that have each rule and subject. The subject "" stands for any."""
    damaged: list[str] = field(default_factory=list)


def open_run(path: Path) -> Reading:
    """With its manifest, and no rows yet."""
    manifest = read_manifest(path)
    index, shards = manifest.shard or (1, 1)
    if not (1 <= index <= shards and 1 <= len(manifest.tasks) * manifest.repeats <= MAX_EPISODES):
        raise InputError(f"{path / MANIFEST}: no run has these tasks, repeats and shard; restore the file")
    return Reading(path, manifest)


def read_rows(run: Reading, visit: Callable[[Episode], None] | None = None) -> Reading:
    """Fills `run`. It holds one episode at a time, and shows each to `visit`."""
    for episode in read_episodes(run.path, run.manifest, run.damaged):
        row = episode_row(run.manifest, episode)
        if not _possible(row):
            file = run.path / EPISODES / f"{episode_name(row.task, row.repeat)}.json"
            run.damaged.append(f"{file}: a score, a cost or a count of tokens is out of range")
            continue
        run.rows.append(row)
        kinds = {component.id: component.kind for component in episode.reference.components}
        findings = episode.score.findings if episode.score else ()
        run.findings.update({(f.rule, subject) for f in findings for subject in ("", _subject(f, kinds))})
        if visit:
            visit(episode)
    run.rows.sort(key=lambda row: (row.task, row.repeat))
    return run


def run_names(runs: Sequence[Reading], public: bool = False) -> list[str]:
    """The model; for several runs of one model also the folder or, failing that, a number."""
    names = [run.manifest.model.spec for run in runs]
    if not public:
        names = _told_apart(names, [f"({run.path.resolve().name})" for run in runs])
    return _told_apart(names, [f"#{number}" for number in range(1, len(runs) + 1)])


def _told_apart(names: list[str], marks: list[str]) -> list[str]:
    return [
        f"{name} {mark}" if names.count(name) > 1 else name for name, mark in zip(names, marks, strict=True)
    ]


def _possible(row: Row) -> bool:
    scores = (row.completeness, row.measures, row.no_inventions, row.fidelity)
    spent = (row.cost, row.input_tokens, row.output_tokens)
    return all(0 <= (x or 0) <= 100 for x in scores) and all(0 <= (x or 0) < 1e15 for x in spent)


def _subject(finding: Finding, kinds: dict[str, str]) -> str:
    """What findings on different plants have in common: "tank, liquid volume"."""
    if finding.rule.endswith("connection"):
        medium = table().media.get(finding.detail or "")
        return medium.name.en if medium else "other"
    invented = finding.rule.startswith("invented")
    kind = table().kinds.get((finding.built if invented else kinds.get("".join(finding.components))) or "")
    quantity = kind.quantities.get(finding.detail or "") if kind else None
    return (kind.name.en if kind else "other") + (f", {quantity.name.en}" if quantity else "")
