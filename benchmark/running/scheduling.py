"""The usual driver: a thread for each episode under way, with at most `concurrency` of them in calls."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from biogasbench.episode.grading import describe_error
from biogasbench.running.attempts import Attempt, Attempts
from biogasbench.running.prerendering import Inputs
from biogasbench.tasks.documents.shown import TaskInput
from biogasbench.tasks.task import Task

Result = TypeVar("Result")
_Job = tuple[Task, int, Future[TaskInput]]


class Threads:
    def __init__(self, attempts: Attempts, inputs: Inputs, play: Callable[[Attempt], None]) -> None:
        """`play` steps an attempt's episode until it is done, and raises nothing."""
        self._attempts, self._inputs, self._play = attempts, inputs, play
        self._brake, self._concurrency = attempts.ledger.budget, attempts.plan.limits.concurrency
        self._slots, self._dealing = threading.Semaphore(self._concurrency), threading.Lock()
        self._renderer = ThreadPoolExecutor(1)
        self._jobs = self._in_order()

    def start(self) -> list[Future[None]]:
        """Twice as many threads as calls, so that grading and storing keep no call waiting."""
        calls = min(self._concurrency, len(self._attempts.ledger.pending))
        return [in_background(self._work) for _ in range(2 * calls)]

    def close(self) -> None:
        self._renderer.shutdown(wait=False, cancel_futures=True)

    def _in_order(self) -> Iterator[_Job]:
        """The first calls are texts, which wait for no rendering. Inputs are made some way ahead."""
        pending = self._attempts.ledger.pending
        texts = [
            index
            for index, (task, _) in enumerate(pending[: self._attempts.ledger.fresh])
            if task.modality == "text"
        ]
        first = set(texts[: self._concurrency])
        window: deque[_Job] = deque()
        for index in sorted(range(len(pending)), key=lambda index: index not in first):
            task, repeat = pending[index]
            window.append((task, repeat, self._renderer.submit(self._inputs.read, task)))
            if len(window) > 2 * self._concurrency:
                yield window.popleft()
        yield from window

    def _work(self) -> None:
        try:
            while True:
                with self._slots:
                    with self._dealing:
                        job = None if self._brake.reason else next(self._jobs, None)
                    if job is None:
                        return
                    task, repeat, input = job
                    if attempt := self._attempts.begin(task, repeat, input.result):
                        self._play(attempt)
                if attempt:
                    self._attempts.finish(attempt)
        except BaseException as error:
            self._brake.pull(describe_error(error))
            raise


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """In a daemon thread: unlike an executor's, it lets the process end while a call hangs."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
