"""What a run stores: one manifest, and one record for each episode."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from biogasbench.scorers.score import Score
from biogasbench.tasks.base import Frozen
from biogasbench.tasks.plant import Build, Reference
from biogasbench.tasks.task import TaskInfo

Status = Literal[
    "scored", "no_code", "build_failed", "timeout", "refused", "truncated", "unsupported", "error"
]
Stop = Literal["end", "refused", "truncated", "context_full"]
Count = Annotated[int, Field(ge=0, lt=10**15)]

MAX_EPISODES = 1_000_000


class Usage(Frozen):
    """Tokens and US dollars. None is unknown."""

    input_tokens: Count | None = None
    """Cached ones included."""
    cached_tokens: Count | None = None
    output_tokens: Count | None = None
    """Reasoning included."""
    reasoning_tokens: Count | None = None
    cost: Annotated[float, Field(ge=0, lt=1e15)] | None = None


def total_usage(usages: Iterable[Usage]) -> Usage:
    """The sum, in which a figure is unknown if any of its terms is."""
    usages = list(usages)
    terms = {name: [getattr(usage, name) for usage in usages] for name in Usage.model_fields}
    return Usage.model_validate({name: None if None in part else sum(part) for name, part in terms.items()})


class Price(Frozen):
    """US dollars for a million tokens. Cached tokens cost as other input unless stated."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cache_read: float | None = Field(default=None, ge=0)
    cache_write: float | None = Field(default=None, ge=0)


class ModelSettings(Frozen):
    """What decides a model's replies. None leaves a setting to the provider."""

    spec: str
    base_url: str | None = None
    max_tokens: int | None = None
    temperature: float | None = None
    seed: int | None = None
    reasoning_effort: str | None = None
    params: dict[str, JsonValue] = Field(default_factory=dict)


class CallLimits(Frozen):
    """How a provider is called. None of it changes a reply, so a resumed run may change it."""

    concurrency: int = Field(default=8, ge=1)
    requests_per_minute: float | None = Field(default=None, gt=0)
    request_timeout: float = Field(default=600, gt=0)
    retries: int = Field(default=6, ge=0)
    price: Price | None = None
    max_cost: float | None = Field(default=None, gt=0)


class Rules(Frozen):
    """The conditions of a run. Runs are ranked together only if these are equal."""

    scoring_version: int
    prompt: str
    """A digest of the prompt's templates and of a replaced system prompt."""
    oracle: str | None
    """`rules/<version>`, the spec of the model that understands questions, or None without an oracle."""
    rounds: int
    pdf_as_image: bool = False


class Manifest(Frozen):
    format: Literal["biogasbench-run/1"] = "biogasbench-run/1"
    version: str
    """Of biogasbench."""
    created: datetime
    model: ModelSettings
    vision: bool
    limits: CallLimits
    rules: Rules
    system_prompt: str | None = None
    """Only where the user replaced ours."""
    library: str
    sandbox: str
    build_timeout: float
    suite: str
    tasks: tuple[TaskInfo, ...]
    """All tasks of the run, also in a shard."""
    repeats: int = 1
    shard: tuple[int, int] | None = None
    """(I, N), counted from 1."""
    oracle_base_url: str | None = None
    rescored_from: str | None = None
    """The name of the run folder whose replies these are."""

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        index, shards = self.shard or (1, 1)
        if not (1 <= index <= shards and 1 <= len(self.tasks) * self.repeats <= MAX_EPISODES):
            raise ValueError("no run has these tasks, repeats and shard; restore the file")
        return self

    @property
    def planned(self) -> list[tuple[TaskInfo, int]]:
        """Task and repeat of each episode that belongs in this folder. Shards are dealt out like cards."""
        index, count = self.shard or (1, 1)
        tasks = sorted(self.tasks, key=lambda task: task.id)
        return [(task, repeat) for repeat in range(1, self.repeats + 1) for task in tasks][index - 1 :: count]

    @property
    def builtin(self) -> bool:
        """A harness check, to be labelled as one and never ranked."""
        return self.model.spec.startswith("builtin/")


class Turn(Frozen):
    role: Literal["system", "user", "assistant"]
    text: str
    images: tuple[str, ...] = ()
    """File names in the run's `media` folder."""
    stop: Stop | None = None
    usage: Usage | None = None


class Exchange(Frozen):
    """One question to the oracle."""

    round: int
    question: str
    facts: tuple[str, ...]
    answer: str
    understood: bool


class Episode(Frozen):
    format: Literal["biogasbench-episode/1"] = "biogasbench-episode/1"
    task: TaskInfo
    repeat: int
    """Counted from 1."""
    reference: Reference
    withheld: tuple[str, ...] = ()
    status: Status
    detail: str = ""
    """Why the status is not `scored`."""
    transcript: tuple[Turn, ...] = ()
    pdf: str | None = None
    """The task's document in the run's `media` folder."""
    exchanges: tuple[Exchange, ...] = ()
    code: str | None = None
    build: Build | None = None
    score: Score | None = None
    """None exactly when the status is `error`."""
    usage: Usage = Usage()
    """Of the model under test."""
    oracle_usage: Usage | None = None
    """Of the model that understands questions, where there is one."""
    seconds: float = 0.0


class PaidReply(Frozen):
    request: str
    """A digest of what was sent."""
    to: Literal["model", "oracle"]
    text: str
    stop: Stop
    usage: Usage


class Journal(Frozen):
    """Every reply that one episode has received, in all attempts. It is written before a reply is used."""

    format: Literal["biogasbench-journal/1"] = "biogasbench-journal/1"
    replies: tuple[PaidReply, ...] = ()


class Run(Frozen):
    """A run folder as it was read."""

    path: Path
    manifest: Manifest
    episodes: tuple[Episode, ...]
    damaged: tuple[str, ...] = ()
    """One line for each record that could not be read."""
