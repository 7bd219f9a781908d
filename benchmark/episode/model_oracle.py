"""An oracle in which a model does the understanding. It only picks keys; the answer comes from the facts."""

import json
from pathlib import Path
from string import Template
from typing import Any, Literal

from pydantic import create_model

from biogasbench.models.protocol import Model, ProviderError
from biogasbench.models.structured import ask_structured
from biogasbench.oracle.answers import Interpretation, refusal, render
from biogasbench.oracle.catalog import components_of, keys_of
from biogasbench.oracle.knowledge import Knowledge
from biogasbench.oracle.protocol import Answer
from biogasbench.tasks.common.base import Frozen, OracleScope
from biogasbench.tasks.common.files import read_text
from biogasbench.tasks.task import Task

_PROMPT = Path(__file__).with_name("prompts") / "oracle.txt"


class _Choice(Frozen):
    keys: list[str]
    rest: Literal["nothing", "not_held", "no_such_component", "too_vague", "not_understood"]


class ModelOracle:
    def __init__(self, task: Task, model: Model, scope: OracleScope = "withheld") -> None:
        self._knowledge, self._model = Knowledge(task), model
        keys = keys_of(self._knowledge)
        self._system = Template(read_text(_PROMPT)).substitute(
            components="\n".join(f"- {line}" for line in components_of(self._knowledge)),
            keys="\n".join(f"- {key}: {name}" for key, name in keys.items()),
        )
        allowed: Any = list[Literal[tuple(keys)]]  # type: ignore[misc]
        self._choice = create_model("Choice", __base__=_Choice, keys=(allowed, ...))

    def ask(self, question: str) -> Answer:
        """Raises ProviderError if the model fails: that must never pass for "I don't know"."""
        if refused := refusal(question, self._knowledge):
            return refused
        if question.strip() in self._knowledge.task.facts:
            return render(Interpretation(keys=[question.strip()]), self._knowledge)
        choice = self._choose(question)
        remarks = {"not_held": "not_held", "no_such_component": "no_such"}
        remark = remarks.get(choice.rest, "be_specific" if choice.keys and choice.rest != "nothing" else None)
        reading = Interpretation(
            keys=choice.keys, remarks=[remark] if remark else [], vague=choice.rest == "too_vague"
        )
        return render(reading, self._knowledge)

    def _choose(self, question: str) -> _Choice:
        text = json.dumps({"question": question}, ensure_ascii=False)
        outcome = ask_structured(self._model, self._system, text, self._choice)
        if outcome.answer is None:
            raise ProviderError(
                f"the oracle's model gave no usable reply ({outcome.status}): {outcome.reason}"
            )
        return outcome.answer
