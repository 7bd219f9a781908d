"""From the episodes of a run to cases."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean

from biogasbench.results.baseline.cases import Baseline, Case, Steps, matches
from biogasbench.results.records import EpisodeRecord, Run
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.suites.catalog import SUITES


def by_task(run: Run) -> dict[str, list[EpisodeRecord]]:
    episodes = defaultdict(list)
    for episode in run.episodes:
        episodes[episode.task.id].append(episode)
    return episodes


def fault(episodes: Sequence[EpisodeRecord], repeats: int) -> str | None:
    """Why a task's episodes say nothing reliable about the model."""
    for episode in episodes:
        if episode.score is None:
            return f"the episode ended in an error: {episode.detail}"
    if len(episodes) < repeats:
        return f"{repeats - len(episodes)} of {repeats} episodes are missing from the run, or damaged"
    return None


def obtained(episode: EpisodeRecord) -> set[str]:
    return {fact for exchange in episode.exchanges for fact in exchange.facts} & set(episode.withheld)


def steps_of(episodes: Sequence[EpisodeRecord]) -> Steps:
    """Of one task's episodes, which have no `fault`."""
    scores = [episode.score for episode in episodes if episode.score]
    return Steps(
        questions=tuple(e.question.encode(errors="replace").decode() for e in episodes[0].exchanges),
        facts=tuple(sorted(set.intersection(*map(obtained, episodes)))),
        build=round(fmean(100 * (episode.status == "scored") for episode in episodes), 2),
        completeness=round(fmean(score.completeness for score in scores), 2),
        measures=round(fmean(score.measures for score in scores), 2),
        no_inventions=round(fmean(score.no_inventions for score in scores), 2),
    )


def new_cases(baseline: Baseline, run: Run, globs: Sequence[str], name: str | None) -> dict[str, str]:
    """The task of each case to add, by the case's name."""
    ids = sorted({task.id for task, _ in run.manifest.planned})
    for glob in globs:
        if not matches(glob, *ids):
            raise InputError(f"{run.path}: no task of the run matches {glob!r}")
    ids = [id for id in ids if not globs or any(matches(glob, id) for glob in globs)]
    if name and len(ids) != 1:
        raise InputError(f"--name is for one case, not {len(ids)}; choose its task with --task")
    taken = {case.task: old for old, case in baseline.cases.items()}
    for id in ids:
        if id in taken or (name or id) in baseline.cases:
            raise InputError(
                f"the case {taken.get(id, name or id)} is already saved; record it again with "
                "`biogasbench baseline replace`, or choose other tasks with --task"
            )
    return {name or id: id for id in ids}


def recorded(baseline: Baseline, file: Path, run: Run, tasks: Mapping[str, str]) -> Baseline:
    """With a case for each name and task. One that was there keeps its description and its switches."""
    manifest, episodes, cases = run.manifest, by_task(run), {}
    for name, id in tasks.items():
        if cause := fault(episodes[id], manifest.repeats):
            raise InputError(f"{id} cannot be saved: {cause}; complete the run, or choose others with --task")
        old = baseline.cases.get(name)
        cases[name] = Case(
            task=id,
            description=old.description if old else "",
            skip=old.skip if old else (),
            saved=datetime.now(UTC).replace(microsecond=0),
            model=manifest.model.spec,
            repeats=manifest.repeats,
            suite=_portable(manifest.suite, file) or (old.suite if old else manifest.suite),
            fingerprint=episodes[id][0].task.fingerprint,
            rules=manifest.rules,
            steps=steps_of(episodes[id]),
        )
    prompt = {} if manifest.system_prompt is None else {manifest.rules.prompt: manifest.system_prompt}
    return baseline.with_cases(cases).model_copy(update={"system_prompts": baseline.system_prompts | prompt})


def suite_of(case: Case, file: Path) -> str:
    return case.suite if case.suite in SUITES else str(file.resolve().parent.joinpath(case.suite).resolve())


def _portable(suite: str, file: Path) -> str | None:
    """The suite as any checkout finds it, or None if it cannot be found from here."""
    if suite in SUITES:
        return suite
    if not Path(suite).exists():
        return None
    path = Path(os.path.relpath(Path(suite).resolve(), file.resolve().parent)).as_posix()
    return f"./{path}" if path in SUITES else path
