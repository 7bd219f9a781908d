"""Work that goes on beside the caller's."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

Result = TypeVar("Result")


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


def close_when_done(starting: Future[Any]) -> None:
    """Closes what the work gives, now or as soon as it has ended."""

    def close(done: Future[Any]) -> None:
        if not done.exception():
            done.result().close()

    starting.add_done_callback(close)
