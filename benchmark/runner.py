"""Runs a plan's episodes into a run folder, or resumes one. It prints nothing and works from any thread."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TypeVar

from biogasbench.episode import Conversation, conclude, converse, describe_error
from biogasbench.journal import Account, Recipient, Tape, TapedModel, TapedOracle
from biogasbench.model_oracle import ModelOracle
from biogasbench.models.builtin import builtin_model
from biogasbench.models.opening import open_model
from biogasbench.models.protocol import Model
from biogasbench.oracle.protocol import Answer, Oracle
from biogasbench.oracle.rules import RuleOracle
from biogasbench.plan import Plan
from biogasbench.prerendering import Inputs
from biogasbench.results import store
from biogasbench.results.changes import changes, sandboxes
from biogasbench.results.records import Episode, Manifest
from biogasbench.results.rows import episode_row
from biogasbench.results.summary import Summary, summarize_rows
from biogasbench.sandbox.opening import open_sandbox
from biogasbench.sandbox.protocol import Sandbox
from biogasbench.tasks.base import Frozen, InputError
from biogasbench.tasks.task import Task, TaskInput

ERRORS_IN_A_ROW = 20
"""So many, or twice the concurrency if that is more, mean that the provider or the sandbox is down."""
GRACE_SECONDS = 2.0
"""After an interrupt, the replies that arrive within this time are still saved."""
_TICK_SECONDS = 0.5

Result = TypeVar("Result")
_Job = tuple[Task, int, Future[TaskInput]]


class Progress(Frozen):
    path: Path
    summary: Summary
    seconds_left: float | None = None
    damaged: tuple[str, ...] = ()
    """A line for each record that could not be read. Its episode is run again."""
    last_error: str | None = None
    stopped: str | None = None
    """Why the run ends early, with the mend."""


def run_plan(
    plan: Plan, out: Path | None = None, progress: Callable[[Progress], None] = lambda _: None
) -> Progress:
    """Raises InputError before any call, leaving no folder behind. Later faults are in what it returns.

    `progress` is called in the caller's thread: at the start, twice a second, and at the end, also when
    a KeyboardInterrupt passes through.
    """
    if out and not (store.is_vacant(out) or (out / store.MANIFEST).is_file()):
        raise InputError(f"{out}: holds something that is not a run; give --out a new or empty folder")
    with ExitStack() as stack:
        opening = _in_background(
            lambda: open_sandbox(
                plan.sandbox, pyadm1=plan.pyadm1, timeout=plan.build_timeout, trusted=plan.builtin
            )
        )
        stack.callback(opening.add_done_callback, _close_sandbox)
        ids = {task.id for task, _ in plan.manifest(library="", sandbox="").planned}
        tasks = sorted((task for task in plan.tasks if task.id in ids), key=lambda task: task.id)
        inputs = stack.enter_context(closing(Inputs(tasks, plan.pdf_as_image)))
        models = _open_models(plan)
        if plan.suite not in ("smoke", "full"):  # Our own are known to be sound, and need not wait.
            _check_tasks(tasks, inputs)
        sandbox = opening.result()
        manifest = plan.manifest(sandbox.library, sandbox.kind)
        name = f"{store.safe_name(plan.settings.spec)}-{datetime.now():%Y%m%d-%H%M%S}"
        path = out or store.new_folder(Path("runs", name))
        stack.enter_context(store.locked(path))
        return _Runner(plan, path, _resumed(path, manifest), models, sandbox).run(inputs, progress)


def _check_tasks(tasks: list[Task], inputs: Inputs) -> None:
    from biogasbench.scorers.scoring import check_size

    for task in tasks:
        try:
            check_size(task.reference)
            inputs.read(task)
        except InputError as error:
            raise InputError(f"{task.id}: {error}") from None


def _open_models(plan: Plan) -> dict[Recipient, Model]:
    """Makes no call. A built-in solver is made for each task instead."""
    models: dict[Recipient, Model] = {}
    if not plan.builtin:
        models["model"] = plan.model or open_model(plan.settings, plan.limits)
    if plan.oracle_model:
        limits = plan.limits.model_copy(update={"price": plan.prices["oracle"]})
        models["oracle"] = open_model(plan.oracle_model, limits)
    return models


def _resumed(path: Path, manifest: Manifest) -> Manifest:
    """The manifest with which a run goes on in this folder."""
    if store.is_vacant(path):
        return manifest
    stored = store.read_manifest(path)
    if changed := changes(stored, manifest):
        raise InputError(f"{path}: its run differs in {'; '.join(changed)}; undo that, or change --out")
    return stored.model_copy(update={"limits": manifest.limits, "sandbox": sandboxes([stored, manifest])})


class _Runner:
    """Only a row of each episode stays in memory."""

    def __init__(
        self, plan: Plan, path: Path, manifest: Manifest, models: dict[Recipient, Model], sandbox: Sandbox
    ) -> None:
        self.plan, self.path, self.manifest, self.models, self.sandbox = plan, path, manifest, models, sandbox
        self.damaged: list[str] = []
        stored = store.read_episodes(path, manifest, self.damaged)
        self.rows = {(e.task.id, e.repeat): episode_row(manifest, e) for e in stored}
        tasks = {task.id: task for task in plan.tasks}
        planned = [(tasks[t.id], repeat, self.rows.get((t.id, repeat))) for t, repeat in manifest.planned]
        fresh = [(task, repeat) for task, repeat, row in planned if row is None]
        # The first calls are texts, which wait for no rendering. Errors come last, so that those which
        # recur cannot keep the rest from running.
        texts = [index for index, (task, _) in enumerate(fresh) if task.modality == "text"]
        first = set(texts[: plan.limits.concurrency])
        self.pending = [fresh[index] for index in sorted(range(len(fresh)), key=lambda i: i not in first)]
        self.pending += [(task, repeat) for task, repeat, row in planned if row and row.status == "error"]
        self.account = Account(path, plan.limits.max_cost)
        self.account.carry_over(plan.prices)
        self.slots = threading.Semaphore(plan.limits.concurrency)
        self.dealing, self.storing = threading.Lock(), threading.Lock()
        self.started, self.finished, self.streak = time.monotonic(), 0, 0
        self.last_error: str | None = None
        self.abandoned = False

    def run(self, inputs: Inputs, report: Callable[[Progress], None]) -> Progress:
        calls = min(self.plan.limits.concurrency, len(self.pending))
        with self.account.writing():
            store.write_manifest(self.path, self.manifest)
        report(self.progress())
        workers: list[Future[None]] = []
        renderer = ThreadPoolExecutor(1)
        jobs = self.jobs(lambda task: renderer.submit(inputs.read, task))
        try:
            self.account.reserve_disk(calls)
            # Twice as many threads as calls, so that grading and storing keep no call waiting.
            workers += (_in_background(lambda: self.work(jobs)) for _ in range(2 * calls))
            while wait(workers, _TICK_SECONDS).not_done:
                report(self.progress())
        except BaseException:
            # The signal may have reached a build too, so no episode that ends from here on is trusted.
            self.abandoned = True
            self.account.stop("interrupted")
            wait(workers, GRACE_SECONDS)
            raise
        finally:
            renderer.shutdown(wait=False, cancel_futures=True)
            self.account.free_disk()
            with self.storing, self.account.writing():
                store.write_table(self.path, self.rows.values())
            report(final := self.progress())
        for worker in workers:
            worker.result()
        return final

    def progress(self) -> Progress:
        with self.storing:
            rows = list(self.rows.values())
        steady = self.finished >= self.plan.limits.concurrency
        pace = (time.monotonic() - self.started) / self.finished if steady else None
        return Progress(
            path=self.path,
            summary=summarize_rows(self.manifest, rows),
            seconds_left=pace and pace * (len(self.pending) - self.finished),
            damaged=tuple(self.damaged),
            last_error=self.last_error,
            stopped=self.account.stopped,
        )

    def jobs(self, read: Callable[[Task], Future[TaskInput]]) -> Iterator[_Job]:
        """The pending episodes in order, their inputs being rendered some way ahead."""
        window: deque[_Job] = deque()
        for task, repeat in self.pending:
            window.append((task, repeat, read(task)))
            if len(window) > 2 * self.plan.limits.concurrency:
                yield window.popleft()
        yield from window

    def work(self, jobs: Iterator[_Job]) -> None:
        try:
            while True:
                with self.slots:
                    with self.dealing:
                        job = None if self.account.stopped else next(jobs, None)
                    if job is None:
                        return
                    task, repeat, input = job
                    started = time.monotonic()
                    tape = Tape(store.journal_file(self.path, task.id, repeat), self.account)
                    shown, talk = self.converse(task, input, tape)
                if tape.replies or not tape.cut_short:
                    episode = conclude(task, talk, self.sandbox, repeat)
                    self.keep(episode, shown, tape, time.monotonic() - started)
        except BaseException as error:
            self.account.stop(describe_error(error))
            raise

    def converse(self, task: Task, input: Future[TaskInput], tape: Tape) -> tuple[TaskInput, Conversation]:
        plan = self.plan
        try:
            shown = input.result()
            model = builtin_model(plan.settings.spec, task) if plan.builtin else self.models["model"]
        except Exception as error:
            return TaskInput(), Conversation(status="error", detail=describe_error(error))
        return shown, converse(
            task,
            shown,
            TapedModel(tape, "model", model),
            _OracleOnDemand(lambda: self.oracle(task, tape)),
            rounds=plan.rounds,
            system_prompt=plan.system_prompt,
            vision=self.manifest.vision,
        )

    def oracle(self, task: Task, tape: Tape) -> Oracle:
        if "oracle" not in self.models:
            return RuleOracle(task)
        return TapedOracle(tape, ModelOracle(task, TapedModel(tape, "oracle", self.models["oracle"])))

    def keep(self, episode: Episode, shown: TaskInput, tape: Tape, seconds: float) -> None:
        if self.abandoned or self.account.disk_failed:
            return
        with self.account.writing():
            for image in shown.images:
                store.write_media(self.path, image.data, image.media_type)
            known = {
                "pdf": store.write_media(self.path, shown.pdf, "application/pdf") if shown.pdf else None,
                "usage": tape.usage("model"),
                "oracle_usage": tape.usage("oracle") if "oracle" in self.models else None,
                "seconds": round(seconds, 3),
            }
            episode = episode.model_copy(update=known)
            store.write_episode(self.path, episode)
            with self.storing:
                self.rows[episode.task.id, episode.repeat] = episode_row(self.manifest, episode)
                self.count(episode)

    def count(self, episode: Episode) -> None:
        self.finished += 1
        if episode.status == "error":
            self.streak, self.last_error = self.streak + 1, f"{episode.task.id}: {episode.detail}"
            if self.streak >= max(ERRORS_IN_A_ROW, 2 * self.plan.limits.concurrency):
                self.account.stop(f"{self.streak} errors in a row, the last being {self.last_error}")
        elif episode.status != "unsupported":
            self.streak = 0


class _OracleOnDemand:
    """Indexing a task's facts takes time, so it waits for the first question."""

    _making = threading.Lock()
    """The first oracle loads the vocabulary for all."""

    def __init__(self, make: Callable[[], Oracle]) -> None:
        self._make = cache(make)

    def ask(self, question: str) -> Answer:
        with self._making:
            oracle = self._make()
        return oracle.ask(question)


def _in_background(work: Callable[[], Result]) -> Future[Result]:
    """In a daemon thread: unlike an executor's, it lets the process end while a call hangs."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def _close_sandbox(opening: Future[Sandbox]) -> None:
    if not opening.exception():
        opening.result().close()
