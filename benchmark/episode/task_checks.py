"""Whether a task is fair: the rules on its data, then its input, its oracle and both built-in solutions."""

from collections.abc import Iterator

from biogasbench.episode.grading import grade_program
from biogasbench.oracle.catalog import keys_of
from biogasbench.oracle.knowledge import Knowledge
from biogasbench.oracle.protocol import Oracle
from biogasbench.oracle.rules import RuleOracle
from biogasbench.oracle.withheld import facts_to_give, gaps_of
from biogasbench.sandbox.protocol import Sandbox
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.fairness import default_values, unfairness
from biogasbench.tasks.inputs import input_faults, read_input
from biogasbench.tasks.plant.solution import write_program
from biogasbench.tasks.task import Task


def task_faults(task: Task, sandbox: Sandbox) -> Iterator[str]:
    try:
        yield from input_faults(task)
        yield from unfairness(task, "" if task.modality == "sketch" else read_input(task).text)
    except InputError as error:
        yield str(error)

    yield from oracle_faults(task, RuleOracle(task))

    solution = grade_program(task.reference, write_program(task.reference), sandbox)
    if not solution.score.solved:
        reason = solution.detail or next((f.message for f in solution.score.findings), "no value is scored")
        yield f"the reference solution does not score 100: {reason}"
    if task.regime == "incomplete":
        guess = grade_program(task.reference, write_program(task.reference, guess=True), sandbox)
        if guess.score.solved:
            yield "the library's defaults solve it, without a question"
        built = (
            {c.id: c.params for c in guess.build.plant.components}
            if guess.build and guess.build.plant
            else {}
        )
        named = default_values(
            task.reference
        )  # `unfairness` has reported those that the table of kinds knows
        for component in task.reference.components:
            for name, value in component.values.items():
                key, default = f"{component.id}.{name}", built.get(component.id, {}).get(name, "")
                if value.withheld and key not in named and value.accepts(default):
                    yield f"{key} is withheld, but the default of the library {sandbox.library} passes for it"


def oracle_faults(task: Task, oracle: Oracle) -> Iterator[str]:
    """Asks for everything that the oracle knows under the scope `all`, and for each scored value."""
    due, referral = facts_to_give(task), oracle.ask("X99.T_ad")
    scored = [
        f"{component.id}.{name}" for component in task.reference.components for name in component.values
    ]
    gaps = set(gaps_of(task))
    for key in dict.fromkeys([*task.withheld, *keys_of(Knowledge(task)), *scored]):
        answer = oracle.ask(key)
        if (key in due or key in task.withheld) and key not in answer.facts:
            yield f"the oracle does not answer {key}"
        if extra := [fact for fact in answer.facts if fact not in due]:
            yield f"asked for {key}, the oracle gives {', '.join(extra)}, which is not withheld"
        elif not answer.facts and key not in (*due, *task.withheld, *gaps) and answer.text != referral.text:
            yield f"asked for {key}, which is not withheld, the oracle says: {answer.text}"
