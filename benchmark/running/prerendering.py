"""Fills the render cache from other processes, while a run starts up and waits for its first replies.

In a thread, rendering would hold the interpreter's lock against the calls. The processes only save time:
an input that they have not rendered, for whatever reason, is rendered when it is read.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryFile

from biogasbench.tasks.documents.shown import TaskInput, View
from biogasbench.tasks.inputs import needs_rendering, read_input
from biogasbench.tasks.task import Task

PROCESSES = 2
FEWEST_TASKS = 25
"""Fewer are rendered in less time than the processes take to start, unless they are photographed sheets."""


class Inputs:
    """Reads tasks' inputs, fastest in the order given. Slow ones are for one thread at a time."""

    def __init__(self, tasks: Sequence[Task], view: View) -> None:
        self._view = view = View(**{name: getattr(view, name) for name in View.model_fields})
        self._processes: list[subprocess.Popen[bytes]] = []
        self._done = [0] * PROCESSES
        slow = [task for task in tasks if needs_rendering(task, view)]
        self._places = {task.id: divmod(index, PROCESSES) for index, task in enumerate(slow)}
        worth_it = len(slow) >= FEWEST_TASKS or sum(task.level is not None for task in slow) > 1
        with suppress(OSError):
            for number in range(PROCESSES if worth_it else 0):
                self._processes.append(_start(slow[number::PROCESSES], view))

    def is_slow(self, task: Task) -> bool:
        return task.id in self._places

    def read(self, task: Task) -> TaskInput:
        place, number = self._places.get(task.id, (0, PROCESSES))
        pipe = self._processes[number].stdout if number < len(self._processes) else None
        while pipe and self._done[number] <= place and pipe.read(1):
            self._done[number] += 1
        return read_input(task, self._view)

    def close(self) -> None:
        for process in self._processes:
            with process:
                process.kill()


def _start(tasks: Sequence[Task], view: View) -> subprocess.Popen[bytes]:
    with TemporaryFile() as orders:
        pickle.dump((tasks, view), orders)
        orders.seek(0)
        command = [sys.executable, "-P", "-m", __name__]
        return subprocess.Popen(command, stdin=orders, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def _render() -> None:
    """A byte for each task says that it is done. If the run has died, writing it ends this process too."""
    tasks, view = pickle.load(sys.stdin.buffer)
    for task in tasks:
        read_input(task, view)
        os.write(sys.stdout.fileno(), b".")


if __name__ == "__main__":
    _render()
