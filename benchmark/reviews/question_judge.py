"""A model compares the questions of a run with a baseline's, by meaning."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from biogasbench.models.protocol import Model, ProviderError
from biogasbench.models.structured import ask_structured
from biogasbench.tasks.common.base import Frozen


class Agreement(Frozen):
    reason: str = Field(pattern=r"\S")
    percent: float = Field(ge=0, le=100)


def compare_questions(model: Model, saved: Sequence[str], new: Sequence[str]) -> tuple[float | None, str]:
    """A percentage and its reason, or None and why the judge gave none."""
    system = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    material = json.dumps({"saved": saved, "new": new}, ensure_ascii=False, indent=1)
    try:
        outcome = ask_structured(model, system, material, Agreement)
    except ProviderError as error:
        return None, f"the judge failed: {error}"
    if outcome.answer is None:
        return None, f"the judge failed ({outcome.status}): {outcome.reason}"
    return outcome.answer.percent, f"the judge says: {outcome.answer.reason}"
