"""What a plan would send and cost, with no call, no sandbox and no folder."""

from collections import Counter

from biogasbench.episode import prompt
from biogasbench.results import calls
from biogasbench.results.calls import Usage
from biogasbench.running.plan import Plan
from biogasbench.tasks.common.base import Frozen
from biogasbench.tasks.inputs import read_input
from biogasbench.tasks.plant.solution import write_program
from biogasbench.tasks.task import Task

CHARACTERS_PER_TOKEN = 3
TOKENS_PER_IMAGE = 1600
TOKENS_PER_QUESTION = 40


class CostEstimate(Frozen):
    """For all episodes of one task. It knows nothing of reasoning, caching or an oracle model."""

    task: str
    episodes: int
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None


def estimate(plan: Plan) -> list[CostEstimate]:
    """Assumes one round of questions where the model may ask, and a program as long as the reference's."""
    manifest = plan.manifest(library="", sandbox="")
    episodes = Counter(task.id for task, _ in manifest.planned)
    return [_of(task, episodes[task.id], plan, manifest.vision) for task in plan.tasks if episodes[task.id]]


def _of(task: Task, episodes: int, plan: Plan, vision: bool) -> CostEstimate:
    shown, rounds = read_input(task, plan.conditions), plan.conditions.rounds_for(task)
    request = prompt.first_request(task, shown, plan.conditions, vision)
    text = request.system + request.messages[0].text
    opening = len(text) // CHARACTERS_PER_TOKEN + TOKENS_PER_IMAGE * len(shown.images)
    questions = TOKENS_PER_QUESTION * len(task.withheld) if rounds else 0
    program = len(write_program(task.reference)) // CHARACTERS_PER_TOKEN
    played, turns = 0 if shown.images and not vision else episodes, 2 if rounds else 1
    sent, received = played * (turns * opening + 2 * questions), played * (questions + program)
    cost = calls.cost_of(Usage(input_tokens=sent, output_tokens=received), plan.prices["model"])
    return CostEstimate(
        task=task.id,
        episodes=episodes,
        calls=played * turns,
        input_tokens=sent,
        output_tokens=received,
        cost=0.0 if plan.builtin else cost,
    )


def total(estimates: list[CostEstimate]) -> CostEstimate:
    sums = {
        n: calls.total(getattr(e, n) for e in estimates) for n in CostEstimate.model_fields if n != "task"
    }
    return CostEstimate.model_validate({"task": "total"} | sums)
