"""Can a language model turn the description of a biogas plant into a correct simulation model?

The names in `__all__` are the public interface, described in docs/api.md. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Agent",
    "Answer",
    "Grade",
    "InputError",
    "Reply",
    "Request",
    "Row",
    "RunResult",
    "SandboxError",
    "Scorer",
    "Task",
    "Usage",
    "ask",
    "first_request",
    "load_task",
    "load_tasks",
    "read_rows",
    "run",
]

if TYPE_CHECKING:
    from biogasbench.api import Agent, RunResult, Scorer, ask, first_request, read_rows, run
    from biogasbench.grading import Grade
    from biogasbench.models.protocol import Reply, Request
    from biogasbench.oracle.protocol import Answer
    from biogasbench.results.records import Usage
    from biogasbench.results.rows import Row
    from biogasbench.sandbox.protocol import SandboxError
    from biogasbench.tasks.base import InputError
    from biogasbench.tasks.loading import load_task, load_tasks
    from biogasbench.tasks.task import Task
else:
    # Loaded on first use, since the command line passes through this module too.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("biogasbench.api"), name)

    def __dir__() -> list[str]:
        return __all__
