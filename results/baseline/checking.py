"""A run against saved cases: passed, failed, error or stale, and why."""

import shlex
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import Literal

from biogasbench.results.baseline.cases import STEPS, Baseline, Case, Step, Steps
from biogasbench.results.baseline.recording import by_task, fault, obtained, steps_of
from biogasbench.results.records import EpisodeRecord, Rules, Run
from biogasbench.results.summary import model_label
from biogasbench.tasks.common.base import Frozen
from biogasbench.tasks.common.stored import Stored

CheckStatus = Literal["failed", "stale", "error", "passed"]
PRECEDENCE: tuple[CheckStatus, ...] = ("failed", "stale", "error", "passed")
"""What a retry cannot mend comes first."""

Judge = Callable[[Sequence[str], Sequence[str]], tuple[float | None, str]]
"""From the saved and the new questions to a percentage and a reason. No percentage is the judge's fault."""

_JUDGE_CALLS = 4
_MAX_REASON = 400
_LOWERED_BY = {
    "completeness": ("missing",),
    "measures": ("wrong",),
    "no_inventions": ("invented", "repeated"),
}


class StepResult(Frozen):
    step: str
    status: Literal["passed", "failed", "error", "skipped"]
    expected: float | tuple[str, ...]
    actual: float | tuple[str, ...]
    agreement: float | None
    reason: str


class CaseResult(Frozen):
    case: str
    task: str
    status: CheckStatus
    score: float | None = None
    """The lowest agreement of its steps."""
    reason: str
    command: str | None = None
    """What mends a stale case."""
    steps: tuple[StepResult, ...] = ()


class Check(Stored):
    """Holds all that is shown of it, so it reads the same after the baseline or the run has changed."""

    format: Literal["biogasbench-check/1"] = "biogasbench-check/1"
    time: datetime
    baseline: str
    run: str
    model: str
    judge: str | None
    threshold: float
    status: CheckStatus
    score: float | None
    """The mean of the cases that have one."""
    cases: tuple[CaseResult, ...]

    @property
    def tally(self) -> str:
        counts = Counter(case.status for case in self.cases)
        return ", ".join(f"{counts[status]} {status}" for status in PRECEDENCE if counts[status])


def check_run(
    baseline: Baseline,
    file: Path,
    run: Run,
    names: Collection[str],
    judge: Judge | None = None,
    judge_spec: str | None = None,
    retired: Collection[str] = (),
) -> Check:
    """`retired` names the cases whose task is known to have left its suite."""
    episodes, manifest = by_task(run), run.manifest
    fingerprints = {task.id: task.fingerprint for task in manifest.tasks}

    def check_case(name: str) -> CaseResult:
        case = baseline.cases[name]

        def unchecked(status: CheckStatus, reason: str, *mend: object) -> CaseResult:
            command = shlex.join(["biogasbench", "baseline", *map(str, mend)]) if mend else None
            return CaseResult(
                case=name, task=case.task, status=status, reason=_brief(reason), command=command
            )

        if name in retired:
            return unchecked("stale", "the task is no longer in its suite", "remove", file, name)
        if case.task not in fingerprints:
            return unchecked("error", "the run does not have this task")
        if changed := "; ".join(_changes(case, fingerprints[case.task], manifest.rules)):
            return unchecked("stale", changed, "replace", run.path, file, "--task", name)
        if cause := fault(episodes[case.task], manifest.repeats):
            return unchecked("error", cause)
        return _verdict(name, case, tuple(_steps(case, episodes[case.task], baseline.threshold, judge)))

    with ThreadPoolExecutor(_JUDGE_CALLS) as pool:
        cases = tuple(pool.map(check_case, names))
    scores = [case.score for case in cases if case.score is not None]
    return Check(
        time=datetime.now(UTC).replace(microsecond=0),
        baseline=str(file),
        run=str(run.path),
        model=model_label(manifest),
        judge=judge_spec,
        threshold=baseline.threshold,
        status=min((case.status for case in cases), key=PRECEDENCE.index),
        score=round(fmean(scores), 2) if scores else None,
        cases=cases,
    )


def _changes(case: Case, fingerprint: str, rules: Rules) -> Iterator[str]:
    before, after = {"task": case.fingerprint, **dict(case.rules)}, {"task": fingerprint, **dict(rules)}
    for name in before:
        if before[name] != after[name]:
            yield f"{name.replace('_', ' ')} changed ({before[name]} -> {after[name]})"
    saved = case.steps.model_fields_set
    for what, steps in (("not saved", set(STEPS) - saved), ("unknown", saved - set(STEPS))):
        if steps:
            yield f"steps changed ({what}: {', '.join(sorted(steps))})"


def _steps(
    case: Case, episodes: Sequence[EpisodeRecord], threshold: float, judge: Judge | None
) -> Iterator[StepResult]:
    reached = steps_of(episodes)
    for step in STEPS:
        status, agreement = "skipped", None
        if step in case.skip:
            reason = "switched off"
        elif step == "questions" and not judge:
            reason = "compared only with --judge"
        else:
            agreement, reason = _compare(step, case.steps, reached, episodes, judge)
            agreement = None if agreement is None else round(agreement, 2)
            status = "error" if agreement is None else "passed" if agreement >= threshold else "failed"
        yield StepResult.model_validate(
            {
                "step": step,
                "status": status,
                "expected": getattr(case.steps, step),
                "actual": getattr(reached, step),
                "agreement": agreement,
                "reason": _brief(reason),
            }
        )


def _compare(
    step: Step, saved: Steps, reached: Steps, episodes: Sequence[EpisodeRecord], judge: Judge | None
) -> tuple[float | None, str]:
    expected, actual = getattr(saved, step), getattr(reached, step)
    if expected == ():
        return 100, "none were saved"
    if step == "questions":
        return judge(expected, actual) if judge and actual else (0, "no question was asked")
    if step == "facts":
        wanted = set(expected)
        lost = ", ".join(sorted(wanted - set(actual)))
        share = fmean(len(wanted & obtained(episode)) / len(wanted) for episode in episodes)
        return 100 * share, f"not obtained: {lost}" if lost else "all were obtained"
    if actual >= expected:
        return 100, "as saved" if actual == expected else "better than saved"
    unbuilt = [
        f"{e.status}: {e.detail}" if step == "build" else "no plant" for e in episodes if e.status != "scored"
    ]
    findings = [finding for episode in episodes if episode.score for finding in episode.score.findings]
    causes = unbuilt + [f.message for f in findings if f.rule.startswith(_LOWERED_BY.get(step, ()))]
    return 100 * actual / expected, "; ".join(dict.fromkeys(causes)) or "lower than saved"


def _verdict(name: str, case: Case, steps: tuple[StepResult, ...]) -> CaseResult:
    errors = [step.reason for step in steps if step.status == "error"]
    if errors:
        return CaseResult(case=name, task=case.task, status="error", reason=errors[0], steps=steps)
    score = min((step.agreement for step in steps if step.agreement is not None), default=None)
    failed = ", ".join(f"{step.step} ({step.agreement:g} %)" for step in steps if step.status == "failed")
    fine = "no step was compared" if score is None else "no step is below the threshold"
    return CaseResult(
        case=name,
        task=case.task,
        status="failed" if failed else "passed",
        score=score,
        reason=f"below the threshold: {failed}" if failed else fine,
        steps=steps,
    )


def _brief(text: str) -> str:
    line = " ".join(text.encode(errors="replace").decode().split())
    return line if len(line) <= _MAX_REASON else line[: _MAX_REASON - 1] + "…"
