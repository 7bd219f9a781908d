"""The suite as an Inspect AI task. Inspect calls the model; all else is the runner's own code."""

import atexit
import base64
import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import anyio.from_thread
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
from pydantic import TypeAdapter

from biogasbench import prompt
from biogasbench.episode import Conversation, conclude, converse
from biogasbench.models.protocol import ProviderError, Reply, Request
from biogasbench.oracle.rules import RuleOracle
from biogasbench.replies import read_reply
from biogasbench.results.records import Stop
from biogasbench.sandbox.opening import open_sandbox
from biogasbench.sandbox.protocol import DEFAULT_BUILD_TIMEOUT, SandboxChoice
from biogasbench.scorers.score import SCORING_VERSION
from biogasbench.tasks.base import Language, Modality, Regime, Tier
from biogasbench.tasks.inputs import read_input
from biogasbench.tasks.loading import load_tasks
from biogasbench.tasks.task import Task

_STORE_KEY = "biogasbench:conversation"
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
    rounds: int = prompt.DEFAULT_ROUNDS,
    vision: bool = True,
    pdf_as_image: bool = False,
    sandbox: SandboxChoice = "auto",
    pyadm1: str | None = None,
    build_timeout: float = DEFAULT_BUILD_TIMEOUT,
) -> inspect_ai.Task:
    tasks = load_tasks(suite, modality=modality, language=language, regime=regime, tier=tier)
    return inspect_ai.Task(
        dataset=[_sample(task, rounds, pdf_as_image) for task in tasks],
        solver=conversation(suite, rounds, vision, pdf_as_image),
        scorer=plant_scores(suite, sandbox, pyadm1, build_timeout),
        version=SCORING_VERSION,
    )


@solver
def conversation(suite: str, rounds: int, vision: bool, pdf_as_image: bool) -> Solver:
    tasks = _by_id(load_tasks(suite))

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        task, model = tasks[str(state.sample_id)], _InspectModel(state, generate)

        def play() -> Conversation:
            shown = read_input(task, pdf_as_image)
            return converse(task, shown, model, RuleOracle(task), rounds=rounds, vision=vision)

        # Inspect limits the samples in flight, so the thread pool must not.
        talk = await anyio.to_thread.run_sync(play, limiter=anyio.CapacityLimiter(math.inf))
        if model.error:
            raise model.error
        if talk.status == "error":
            raise RuntimeError(talk.detail)
        model.state.store.set(_STORE_KEY, TypeAdapter(Conversation).dump_python(talk, mode="json"))
        return model.state

    return solve


@scorer(metrics={name: [mean(), stderr(cluster="plant")] for name in (*_SCORES, "solved")})
def plant_scores(suite: str, sandbox: SandboxChoice, pyadm1: str | None, build_timeout: float) -> Scorer:
    tasks = _by_id(load_tasks(suite))
    builder = open_sandbox(sandbox, pyadm1=Path(pyadm1) if pyadm1 else None, timeout=build_timeout)
    atexit.register(builder.close)

    async def score(state: TaskState, target: Target) -> Score:
        episode = await anyio.to_thread.run_sync(
            partial(conclude, tasks[str(state.sample_id)], _stored_conversation(state), builder)
        )
        if episode.score is None:
            raise RuntimeError(episode.detail)
        return Score(
            value={name: getattr(episode.score, name) for name in _SCORES}
            | {"solved": 100 * episode.score.solved},
            answer=episode.code,
            explanation=episode.detail or "\n".join(finding.message for finding in episode.score.findings),
            metadata={"status": episode.status, "library": builder.library, "sandbox": builder.kind},
        )

    return score


class _InspectModel:
    """Lets the episode loop, in its thread, call Inspect's model on the event loop."""

    def __init__(self, state: TaskState, generate: Generate) -> None:
        self.state, self._generate = state, generate
        self.error: Exception | None = None
        """Kept for Inspect, whose limits and retries go by the exception's type."""

    def reply(self, request: Request) -> Reply:
        try:
            anyio.from_thread.run(self._next_turn, request)
        except Exception as error:
            self.error = error
            raise
        output = self.state.output
        if output.empty or (output.stop_reason == "unknown" and not output.completion):
            raise ProviderError(output.error or "the provider gave no reply")
        return Reply(text=output.completion, stop=_STOPS.get(output.stop_reason, "end"))

    async def _next_turn(self, request: Request) -> None:
        if len(request.messages) > 1:  # The sample holds the opening.
            self.state.messages.append(ChatMessageUser(content=request.messages[-1].text))
        self.state = await self._generate(self.state)


def _by_id(tasks: Sequence[Task]) -> dict[str, Task]:
    return {task.id: task for task in tasks}


def _sample(task: Task, rounds: int, pdf_as_image: bool) -> Sample:
    request = prompt.first_request(task, read_input(task, pdf_as_image), rounds)
    [opening] = request.messages
    content: list[Content] = [
        ContentImage(image=f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}")
        for image in opening.images
    ]
    content.append(ContentText(text=opening.text))
    messages: list[ChatMessage] = [
        ChatMessageSystem(content=request.system),
        ChatMessageUser(content=content),
    ]
    return Sample(id=task.id, input=messages, metadata=task.info.model_dump())


def _stored_conversation(state: TaskState) -> Conversation:
    """Where a limit or another solver ended the sample, its last reply counts."""
    if stored := state.store.get(_STORE_KEY):
        return TypeAdapter(Conversation).validate_python(stored)
    code = read_reply(state.output.completion).code
    return (
        Conversation(code=code) if code else Conversation(status="no_code", detail="no reply holds a program")
    )
