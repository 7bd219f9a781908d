"""A task: an input, the hidden reference, and the facts that the oracle holds."""

import hashlib
import json
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import Field

from biogasbench.tasks.base import Frozen, Language, Modality, Regime, Scalar, Tier
from biogasbench.tasks.description import Description
from biogasbench.tasks.plant import Reference

RENDERING_VERSION = 1
"""Raise it when a renderer changes what a model sees."""


class OwnInput(Frozen):
    """An input that its author supplies: text, a picture or a PDF, or text with one of them."""

    text: str = ""
    file: Path | None = Field(default=None, exclude=True)
    file_sha256: str | None = None


class TaskInfo(Frozen):
    """What identifies and classifies a task, with nothing that gives it away."""

    id: str
    plant: str
    modality: Modality
    language: Language
    regime: Regime
    tier: Tier | None
    fingerprint: str


class Task(Frozen):
    id: str
    plant: str
    modality: Modality
    language: Language
    regime: Regime
    tier: Tier | None
    conventions: Literal["biogasbench", "upstream"] = "biogasbench"
    """Whose modelling conventions the reference follows, and so the prompt states."""
    source: Description | OwnInput
    reference: Reference = Field(repr=False)
    facts: dict[str, Scalar] = Field(repr=False)
    """`F1.T_ad` in the library's unit, `gas_routing` as "F1->M1, N1->M1", `chp.exists`, or any other."""
    withheld: tuple[str, ...] = ()
    """Keys of the facts that a solver needs and the input lacks."""

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that decides the task's score."""
        content = self.model_dump_json(exclude={"id", "plant", "tier", "facts"}, exclude_defaults=True)
        rendering = RENDERING_VERSION if isinstance(self.source, Description) else None
        head = json.dumps([rendering, self.facts], sort_keys=True)
        return hashlib.sha256((head + content).encode()).hexdigest()[:16]

    @property
    def info(self) -> TaskInfo:
        return TaskInfo(**{name: getattr(self, name) for name in TaskInfo.model_fields})


class Image(Frozen):
    media_type: Literal["image/png", "image/jpeg"]
    data: bytes = Field(repr=False)


class TaskInput(Frozen):
    """What a model is shown of a task."""

    text: str = ""
    images: tuple[Image, ...] = ()
    pdf: bytes | None = Field(default=None, repr=False)
    """The document that `text` or `images` were taken from. It is kept for people, and never sent."""
