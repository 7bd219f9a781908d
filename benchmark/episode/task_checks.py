"""Whether a task is fair: the rules on its data, then its input, its oracle and both built-in solutions."""

from collections.abc import Iterator

from biogasbench.episode.grading import grade_program
from biogasbench.oracle.rules import RuleOracle
from biogasbench.sandbox.protocol import Sandbox
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.fairness import unfairness
from biogasbench.tasks.inputs import input_faults, read_input
from biogasbench.tasks.plant.solution import write_program
from biogasbench.tasks.task import Task


def task_faults(task: Task, sandbox: Sandbox) -> Iterator[str]:
    try:
        yield from input_faults(task)
        yield from unfairness(task, "" if task.modality == "sketch" else read_input(task).text)
    except InputError as error:
        yield str(error)

    oracle = RuleOracle(task)
    for key in task.withheld:
        if key not in oracle.ask(key).facts:
            yield f"the oracle does not answer {key}"

    solution = grade_program(task.reference, write_program(task.reference), sandbox)
    if not solution.score.solved:
        reason = solution.detail or next((f.message for f in solution.score.findings), "no value is scored")
        yield f"the reference solution does not score 100: {reason}"
    if task.regime == "incomplete":
        guess = grade_program(task.reference, write_program(task.reference, guess=True), sandbox)
        if guess.score.solved:
            yield "the library's defaults solve it, without a question"
