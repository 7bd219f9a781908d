"""The suite as an Inspect AI task. Inspect calls the model; all else is the runner's own code."""

import atexit
import base64

import anyio.to_thread
import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageUser,
    Content,
    ContentImage,
    ContentText,
)
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from biogasbench.episode.environment import Environment
from biogasbench.models.protocol import Message, ProviderError, Reply
from biogasbench.results.parts import Stop
from biogasbench.results.records import EpisodeRecord
from biogasbench.sandbox.protocol import DEFAULT_BUILD_TIMEOUT, SandboxChoice
from biogasbench.scorers.score import SCORING_VERSION
from biogasbench.tasks.common.base import Language, Modality, Regime, Tier
from biogasbench.tasks.suites.loading import load_tasks
from biogasbench.tasks.task import Task

_STORE_KEY = "biogasbench:record"
_SCORES = ("fidelity", "completeness", "measures", "no_inventions")
_STOPS: dict[str, Stop] = {
    "max_tokens": "truncated",
    "model_length": "context_full",
    "content_filter": "refused",
}


@inspect_ai.task
def biogasbench(
    suite: str = "full",
    modality: Modality | None = None,
    language: Language | None = None,
    regime: Regime | None = None,
    tier: Tier | None = None,
    rounds: int | None = None,
    vision: bool = True,
    pdf_as_image: bool = False,
    sandbox: SandboxChoice = "auto",
    pyadm1: str | None = None,
    build_timeout: float = DEFAULT_BUILD_TIMEOUT,
) -> inspect_ai.Task:
    tasks = load_tasks(suite, modality=modality, language=language, regime=regime, tier=tier)
    environment = Environment(
        rounds=rounds,
        vision=vision,
        pdf_as_image=pdf_as_image,
        sandbox=sandbox,
        pyadm1=pyadm1,
        build_timeout=build_timeout,
    )
    atexit.register(environment.close)
    by_id = {task.id: task for task in tasks}
    return inspect_ai.Task(
        dataset=[Sample(id=task.id, input=task.id, metadata=task.info.model_dump()) for task in tasks],
        solver=episodes(environment, by_id),
        scorer=plant_scores(),
        version=SCORING_VERSION,
    )


@solver
def episodes(environment: Environment, tasks: dict[str, Task]) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        episode = await anyio.to_thread.run_sync(environment.start, tasks[str(state.sample_id)])
        state.messages = [ChatMessageSystem(content=episode.request.system)]
        while not episode.done:
            state.messages.append(_user(episode.request.messages[-1]))
            state = await generate(state)
            output = state.output
            if output.empty or (output.stop_reason == "unknown" and not output.completion):
                raise ProviderError(output.error or "the provider gave no reply")
            episode.step(Reply(text=output.completion, stop=_STOPS.get(output.stop_reason, "end")))
        state.store.set(_STORE_KEY, (await anyio.to_thread.run_sync(episode.record)).model_dump_json())
        return state

    return solve


@scorer(metrics={name: [mean(), stderr(cluster="plant")] for name in (*_SCORES, "solved")})
def plant_scores() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        episode = EpisodeRecord.model_validate_json(state.store.get(_STORE_KEY))
        if episode.score is None:
            raise RuntimeError(episode.detail)
        return Score(
            value={name: getattr(episode.score, name) for name in _SCORES}
            | {"solved": 100 * episode.score.solved},
            answer=episode.code,
            explanation=episode.detail or "\n".join(finding.message for finding in episode.score.findings),
            metadata={"status": episode.status},
        )

    return score


def _user(message: Message) -> ChatMessage:
    content: list[Content] = [
        ContentImage(image=f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}")
        for image in message.images
    ]
    return ChatMessageUser(content=[*content, ContentText(text=message.text)])
