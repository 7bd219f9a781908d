"""What a plan would send and cost, with no call, no sandbox and no folder."""

from collections import Counter

from biogasbench import prompt
from biogasbench.journal import list_cost
from biogasbench.plan import Plan
from biogasbench.results.records import Usage
from biogasbench.tasks.base import Frozen
from biogasbench.tasks.inputs import read_input
from biogasbench.tasks.solution import write_program
from biogasbench.tasks.task import Task

CHARACTERS_PER_TOKEN = 3
TOKENS_PER_IMAGE = 1600
TOKENS_PER_QUESTION = 40


class Estimate(Frozen):
    """For all episodes of one task. It knows nothing of reasoning, caching or an oracle model."""

    task: str
    episodes: int
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None


def estimate(plan: Plan) -> list[Estimate]:
    """Assumes one round of questions where the model may ask, and a program as long as the reference's."""
    manifest = plan.manifest(library="", sandbox="")
    episodes = Counter(task.id for task, _ in manifest.planned)
    return [_of(task, episodes[task.id], plan, manifest.vision) for task in plan.tasks if episodes[task.id]]


def _of(task: Task, episodes: int, plan: Plan, vision: bool) -> Estimate:
    shown = read_input(task, plan.pdf_as_image)
    rounds = prompt.rounds_for(task, plan.rounds)
    request = prompt.first_request(task, shown, rounds, plan.system_prompt or None)
    text = request.system + request.messages[0].text
    opening = len(text) // CHARACTERS_PER_TOKEN + TOKENS_PER_IMAGE * len(shown.images)
    questions = TOKENS_PER_QUESTION * len(task.withheld) if rounds else 0
    program = len(write_program(task.reference)) // CHARACTERS_PER_TOKEN
    played, turns = 0 if shown.images and not vision else episodes, 2 if rounds else 1
    sent, received = played * (turns * opening + 2 * questions), played * (questions + program)
    cost = list_cost(Usage(input_tokens=sent, output_tokens=received), plan.prices["model"])
    return Estimate(
        task=task.id,
        episodes=episodes,
        calls=played * turns,
        input_tokens=sent,
        output_tokens=received,
        cost=0.0 if plan.builtin else cost,
    )


def total(estimates: list[Estimate]) -> Estimate:
    terms = {
        name: [getattr(part, name) for part in estimates] for name in Estimate.model_fields if name != "task"
    }
    return Estimate.model_validate(
        {"task": "total"} | {name: None if None in t else sum(t) for name, t in terms.items()}
    )
