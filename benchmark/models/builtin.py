"""Two scripted solvers that check the harness. They read the reference, so they are never ranked."""

import json

from biogasbench.models.protocol import Model, Reply, Request
from biogasbench.oracle.protocol import MAX_QUESTIONS
from biogasbench.results.calls import FREE
from biogasbench.results.parts import ToolCall
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.plant.solution import write_program
from biogasbench.tasks.task import Task

BUILTIN = ("builtin/reference", "builtin/guesser")


def builtin_model(spec: str, task: Task) -> Model:
    if spec not in BUILTIN:
        raise InputError(f"unknown model {spec!r}; the built-in solvers are {' and '.join(BUILTIN)}")
    return _Solver(task, guess=spec == "builtin/guesser")


class _Solver:
    """The reference asks for each withheld fact; the guesser leaves them to the library's defaults."""

    def __init__(self, task: Task, guess: bool) -> None:
        self._task = task
        self._guess = guess

    def reply(self, request: Request) -> Reply:
        program = write_program(self._task.reference, self._guess)
        if request.tools:
            return self._call_tools(request, program)
        asked = len(request.messages) // 2 * MAX_QUESTIONS
        keys = self._task.withheld[asked : asked + MAX_QUESTIONS]
        if keys and not self._guess and "open_questions" in request.system:
            questions = json.dumps({"open_questions": [{"field": key} for key in keys]}, indent=1)
            return Reply(text=f"```json\n{questions}\n```", usage=FREE)
        return Reply(text=f"```python\n{program}```", usage=FREE)

    def _call_tools(self, request: Request, program: str) -> Reply:
        keys = self._task.withheld if len(request.messages) == 1 and not self._guess else ()
        calls = [("ask", {"question": key}) for key in keys] or [("submit", {"code": program})]
        parts = [
            ToolCall(id=f"call_{n}", name=name, arguments=json.dumps(given))
            for n, (name, given) in enumerate(calls)
        ]
        return Reply(parts=parts, usage=FREE)
