"""The public interface: a thin layer over what the commands use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from pydantic import JsonValue

from biogasbench import prompt
from biogasbench.grading import Grade, grade
from biogasbench.models.protocol import Reply, Request
from biogasbench.oracle.protocol import Answer
from biogasbench.oracle.rules import RuleOracle
from biogasbench.plan import Plan
from biogasbench.replies import read_reply
from biogasbench.results import store
from biogasbench.results.records import CallLimits, ModelSettings
from biogasbench.results.records import Usage as Usage
from biogasbench.results.rows import Row, episode_row
from biogasbench.results.summary import Summary
from biogasbench.runner import run_plan
from biogasbench.sandbox.opening import open_sandbox
from biogasbench.sandbox.protocol import DEFAULT_BUILD_TIMEOUT, SandboxChoice
from biogasbench.sandbox.protocol import SandboxError as SandboxError
from biogasbench.tasks.base import InputError
from biogasbench.tasks.files import validate
from biogasbench.tasks.inputs import read_input
from biogasbench.tasks.loading import load_task, load_tasks
from biogasbench.tasks.task import Task

Agent = Callable[[Request], str | Reply]
"""Gets the conversation so far and gives the next reply. It is called from several threads at once."""


@dataclass(frozen=True)
class RunResult:
    path: Path
    summary: Summary
    """The fields of `biogasbench run --json`."""
    problem: str | None
    """Why the run is incomplete, if it is."""


def run(
    model: str | Agent,
    tasks: str | PathLike[str] | Sequence[Task] = "smoke",
    *,
    out: str | PathLike[str] | None = None,
    name: str | None = None,
    repeats: int = 1,
    rounds: int = prompt.DEFAULT_ROUNDS,
    vision: bool | None = None,
    pdf_as_image: bool = False,
    base_url: str | None = None,
    settings: Mapping[str, JsonValue] | None = None,
    concurrency: int = 8,
    max_cost: float | None = None,
    sandbox: SandboxChoice = "auto",
    pyadm1: str | PathLike[str] | None = None,
    build_timeout: float = DEFAULT_BUILD_TIMEOUT,
) -> RunResult:
    """Run a model spec or an agent on a suite or a list of tasks, or resume the run in `out`.

    `name` labels an agent. `settings` takes max_tokens, temperature, seed, reasoning_effort and params.
    """
    if isinstance(model, str) and name:
        raise InputError("`name` labels an agent; a model is known by its spec")
    spec = model if isinstance(model, str) else f"agent/{name or getattr(model, '__name__', 'unnamed')}"
    suite, tasks = (str(tasks), load_tasks(tasks)) if isinstance(tasks, str | PathLike) else ("custom", tasks)
    plan = Plan(
        tasks=tasks,
        suite=suite,
        settings=validate(
            ModelSettings, {**(settings or {}), "spec": spec, "base_url": base_url}, "settings"
        ),
        limits=validate(CallLimits, {"concurrency": concurrency, "max_cost": max_cost}, "run"),
        model=None if isinstance(model, str) else _AgentModel(model),
        repeats=repeats,
        rounds=rounds,
        vision=vision,
        pdf_as_image=pdf_as_image,
        sandbox=sandbox,
        pyadm1=Path(pyadm1) if pyadm1 else None,
        build_timeout=build_timeout,
    )
    end = run_plan(plan, Path(out) if out else None)
    return RunResult(end.path, end.summary, end.stopped or end.last_error)


def first_request(
    task: Task | str, *, rounds: int = prompt.DEFAULT_ROUNDS, pdf_as_image: bool = False
) -> Request:
    """The system prompt and the opening message, as a model gets them."""
    task = _task(task)
    return prompt.first_request(task, read_input(task, pdf_as_image), rounds)


def ask(task: Task | str, question: str) -> Answer:
    """Put one question to a task's oracle."""
    return RuleOracle(_task(task)).ask(question)


class Scorer:
    """Scores programs in a sandbox that stays warm. Safe to use from many threads; close it when done."""

    def __init__(
        self,
        *,
        sandbox: SandboxChoice = "auto",
        pyadm1: str | PathLike[str] | None = None,
        build_timeout: float = DEFAULT_BUILD_TIMEOUT,
    ) -> None:
        self._sandbox = open_sandbox(sandbox, pyadm1=Path(pyadm1) if pyadm1 else None, timeout=build_timeout)

    def score(self, task: Task | str, code: str) -> Grade:
        """A fault of the program is a zero. A fault of the sandbox raises SandboxError."""
        return grade(_task(task).reference, code, self._sandbox)

    def score_reply(self, task: Task | str, reply: str) -> Grade:
        """Score the final program in a model's whole reply."""
        code = read_reply(reply).code
        return (
            self.score(task, code) if code else Grade(status="no_code", detail="the reply holds no program")
        )

    def close(self) -> None:
        self._sandbox.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def read_rows(*runs: str | PathLike[str]) -> list[Row]:
    """One row for each episode, ready for `pandas.DataFrame`. A damaged record raises InputError."""
    rows = []
    for path in map(Path, runs):
        manifest, damaged = store.read_manifest(path), list[str]()
        found = [episode_row(manifest, episode) for episode in store.read_episodes(path, manifest, damaged)]
        if damaged:
            raise InputError(f"{damaged[0]}; resume the run to replace that record")
        rows += sorted(found, key=lambda row: (row.task, row.repeat))
    return rows


@dataclass(frozen=True)
class _AgentModel:
    agent: Agent

    def reply(self, request: Request) -> Reply:
        reply = self.agent(request)
        return reply if isinstance(reply, Reply) else Reply(text=reply)


def _task(task: Task | str) -> Task:
    return task if isinstance(task, Task) else load_task(task)
