"""A check against a baseline, as `baseline check` and `run --baseline` make and print it."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from biogasbench.cli.output import CHECK_FAILED, INCOMPLETE, emit, note, print_table, say
from biogasbench.results.baseline import exports
from biogasbench.results.baseline.cases import read_baseline
from biogasbench.results.baseline.checking import Check, Judge, check_run
from biogasbench.results.baseline.history import append_check, history_file
from biogasbench.results.baseline.recording import suite_of
from biogasbench.results.records import CallLimits, ModelSettings
from biogasbench.results.store import read_run
from biogasbench.tasks.base import InputError
from biogasbench.tasks.task import Task

_EXIT = {"passed": 0, "failed": CHECK_FAILED, "stale": CHECK_FAILED, "error": INCOMPLETE}


class Conditions(NamedTuple):
    """The rules that a user chooses. The others come with the version of biogasbench."""

    rounds: int
    pdf_as_image: bool
    oracle_model: str | None
    system_prompt: str | None


class Gate:
    """Making one finds all bad input, so that nothing is paid for in vain."""

    def __init__(
        self,
        file: Path,
        globs: Sequence[str],
        judge: ModelSettings | None,
        limits: CallLimits,
        junit: Path | None,
        summary: Path | None,
    ) -> None:
        self.file, self.junit, self.summary = file, junit, summary
        self.baseline = read_baseline(file)
        self.cases = self.baseline.select(globs)
        self.retired: set[str] = set()
        taken = {file.resolve(), history_file(file).resolve()}
        for path in filter(None, (junit, summary)):
            if path.resolve() in taken or path.is_dir():
                raise InputError(
                    f"{path}: a folder, or in use; give --junit and --summary files of their own"
                )
            taken.add(path.resolve())
        self.judge_spec = judge.spec if judge else None
        self.judge = _open_judge(judge, limits) if judge else None
        warn_if_lax(self.baseline.threshold)

    def choose_tasks(self, suite: str | None, filters: Mapping[str, str | None]) -> tuple[str, list[Task]]:
        """The suite's name and the cases' tasks in it. Cases that do not pass the filters are not checked."""
        from biogasbench.tasks.loading import load_tasks

        homes = {name: suite or suite_of(case, self.file) for name, case in self.cases.items()}
        try:
            suites = {home: {t.id: t for t in load_tasks(home)} for home in sorted(set(homes.values()))}
        except InputError as error:
            raise InputError(f"the cases' suite, which --suite can replace: {error}") from None
        tasks = []
        for name, home in homes.items():
            if task := suites[home].get(self.cases[name].task):
                if all(value in (None, getattr(task, field)) for field, value in filters.items()):
                    tasks.append(task)
                else:
                    del self.cases[name]
            elif suite is None:
                self.retired.add(name)
        if not tasks:
            raise InputError(f"no case is in {' or '.join(suites)} and passes the filters; check both")
        return " + ".join(suites), tasks

    def conditions(self) -> Conditions:
        found = {}
        for name, case in self.cases.items():
            if name not in self.retired:
                rules, prompt = case.rules, self.baseline.system_prompts.get(case.rules.prompt)
                oracle = rules.oracle if rules.oracle and not rules.oracle.startswith("rules/") else None
                found[Conditions(rules.rounds, rules.pdf_as_image, oracle, prompt)] = name
        if len(found) > 1:
            first, second, *_ = found.values()
            raise InputError(f"{first} and {second} were saved under different rules; choose with --task")
        return next(iter(found))

    def check(self, path: Path, json: bool) -> int:
        """Prints and stores the result, and gives the exit status."""
        run = read_run(path)
        for line in run.damaged:
            note(f"warning: {line}")
        check = check_run(
            self.baseline, self.file, run, self.cases, self.judge, self.judge_spec, self.retired
        )
        print_check(check, json)
        try:
            append_check(self.file, check)
        except OSError as error:
            note(f"warning: this check is not in the history: {error}")
        if self.junit:
            self.junit.parent.mkdir(parents=True, exist_ok=True)
            self.junit.write_bytes(exports.junit(check))
        if self.summary:
            self.summary.parent.mkdir(parents=True, exist_ok=True)
            with self.summary.open("a", encoding="utf-8") as file:
                file.write(exports.markdown(check))
        return _EXIT[check.status]


def print_check(check: Check, json: bool) -> None:
    if json:
        for case in check.cases:
            emit(case.model_dump(mode="json"))
        return
    say(f"{check.model} in {check.run} against {check.baseline}, {check.time:%Y-%m-%d %H:%M:%S} UTC")
    for case in check.cases:
        say(f"\n{case.status}: {case.case}: {exports.explanation(case)}")
        if case.steps:
            print_table(exports.STEP_COLUMNS, exports.step_rows(case))
    say(f"\nBaseline {exports.headline(check)}")


def warn_if_lax(threshold: float) -> None:
    if warning := exports.threshold_warning(threshold):
        note(warning)


def _open_judge(settings: ModelSettings, limits: CallLimits) -> Judge:
    from biogasbench.models.opening import open_model
    from biogasbench.question_judge import compare_questions

    return partial(compare_questions, open_model(settings, limits))
