"""What a run is to do, checked before anything is paid for or written."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from biogasbench.journal import Recipient
from biogasbench.models.builtin import BUILTIN
from biogasbench.models.catalog import has_vision, price_of
from biogasbench.models.keys import storable
from biogasbench.models.opening import with_defaults
from biogasbench.models.protocol import Model
from biogasbench.oracle.rules import ORACLE_VERSION
from biogasbench.prompt import DEFAULT_ROUNDS, prompt_digest
from biogasbench.results.records import MAX_EPISODES, CallLimits, Manifest, ModelSettings, Price, Rules
from biogasbench.sandbox.protocol import DEFAULT_BUILD_TIMEOUT, SandboxChoice
from biogasbench.scorers.score import SCORING_VERSION
from biogasbench.tasks.base import InputError
from biogasbench.tasks.task import Task

MAX_CONCURRENCY = 1000


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Making one raises InputError for settings that cannot work."""

    tasks: Sequence[Task]
    settings: ModelSettings
    model: Model | None = None
    """The caller's own model. `settings` then only name it in the manifest."""
    suite: str = "custom"
    repeats: int = 1
    shard: tuple[int, int] | None = None
    rounds: int = DEFAULT_ROUNDS
    """0 is a run without an oracle."""
    oracle_model: ModelSettings | None = None
    vision: bool | None = None
    """None asks LiteLLM's table."""
    pdf_as_image: bool = False
    system_prompt: str | None = None
    limits: CallLimits = field(default_factory=CallLimits)
    sandbox: SandboxChoice = "auto"
    pyadm1: Path | None = None
    build_timeout: float = DEFAULT_BUILD_TIMEOUT

    def __post_init__(self) -> None:
        for fault in self._faults():
            raise InputError(fault)

    def _faults(self) -> Iterator[str]:
        spec, (index, count) = self.settings.spec, self.shard or (1, 1)
        if spec.startswith("builtin/") and (spec not in BUILTIN or self.model):
            yield f"unknown model {spec!r}: the built-in solvers are {' and '.join(BUILTIN)}"
        if not 1 <= len(self.tasks) * self.repeats <= MAX_EPISODES:
            yield f"a run has from 1 to {MAX_EPISODES:,} episodes; change the tasks or --repeats"
        for id, times in Counter(task.id for task in self.tasks).items():
            if times > 1:
                yield f"the task {id} is given {times} times; give it once, with --repeats"
        if not 1 <= index <= count:
            yield f"there is no shard {index}/{count}; count from 1/N to N/N"
        if self.rounds < 0 or (self.oracle_model and not self.rounds):
            yield "--oracle-model needs a round of questions" if self.oracle_model else "--rounds is negative"
        if self.limits.concurrency > MAX_CONCURRENCY:
            yield f"--concurrency is at most {MAX_CONCURRENCY}; use --shard for more"
        if self.limits.max_cost and not (self.builtin or self.model or self.prices["model"]):
            yield f"--max-cost needs the price of {spec}, which is unknown; give it with --price"
        if self.limits.max_cost and self.oracle_model and not self.prices["oracle"]:
            yield f"--max-cost needs the price of {self.oracle_model.spec}, which is unknown; leave one out"

    @property
    def builtin(self) -> bool:
        return self.settings.spec in BUILTIN

    @property
    def prices(self) -> dict[Recipient, Price | None]:
        price = self.limits.price or price_of(self.settings.spec)
        oracle = self.oracle_model.spec if self.oracle_model else self.settings.spec
        return {"model": price, "oracle": price if oracle == self.settings.spec else price_of(oracle)}

    def manifest(self, library: str, sandbox: str) -> Manifest:
        oracle = self.oracle_model.spec if self.oracle_model else f"rules/{ORACLE_VERSION}"
        return Manifest(
            version=version("biogasbench"),
            created=datetime.now(UTC),
            model=storable(self.settings if self.model else with_defaults(self.settings)),
            vision=has_vision(self.settings.spec) if self.vision is None else self.vision,
            limits=self.limits,
            rules=Rules(
                scoring_version=SCORING_VERSION,
                prompt=prompt_digest(self.system_prompt),
                oracle=oracle if self.rounds else None,
                rounds=self.rounds,
                pdf_as_image=self.pdf_as_image,
            ),
            system_prompt=self.system_prompt,
            library=library,
            sandbox=sandbox,
            build_timeout=self.build_timeout,
            suite=self.suite,
            tasks=tuple(task.info for task in self.tasks),
            repeats=self.repeats,
            shard=self.shard,
            oracle_base_url=storable(self.oracle_model).base_url if self.oracle_model else None,
        )
