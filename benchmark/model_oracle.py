"""An oracle in which a model does the understanding. It only picks keys; the answer comes from the facts."""

import json
from pathlib import Path
from string import Template
from typing import Literal

from pydantic import ValidationError

from biogasbench.models.protocol import Message, Model, ProviderError, Request
from biogasbench.oracle.answers import Reading, refusal, render
from biogasbench.oracle.catalog import components_of, keys_of
from biogasbench.oracle.knowledge import Knowledge
from biogasbench.oracle.protocol import Answer
from biogasbench.tasks.base import Frozen
from biogasbench.tasks.files import read_text
from biogasbench.tasks.task import Task

_PROMPT = Path(__file__).with_name("model_oracle.txt")


class _Choice(Frozen):
    keys: list[str]
    rest: Literal["nothing", "not_held", "no_such_component", "too_vague", "not_understood"]


class ModelOracle:
    def __init__(self, task: Task, model: Model) -> None:
        self._knowledge, self._model = Knowledge(task), model
        self._keys = keys_of(self._knowledge)
        self._system = Template(read_text(_PROMPT)).substitute(
            components="\n".join(f"- {line}" for line in components_of(self._knowledge)),
            keys="\n".join(f"- {key}: {name}" for key, name in self._keys.items()),
        )
        self._schema = _Choice.model_json_schema()
        self._schema["properties"]["keys"]["items"]["enum"] = list(self._keys)

    def ask(self, question: str) -> Answer:
        """Raises ProviderError if the model fails: that must never pass for "I don't know"."""
        if refused := refusal(question, self._knowledge):
            return refused
        if question.strip() in self._knowledge.task.facts:
            return render(Reading(keys=[question.strip()]), self._knowledge)
        choice = self._choose(question)
        remarks = {"not_held": "rest_not_held" if choice.keys else "not_held", "no_such_component": "no_such"}
        remark = remarks.get(choice.rest, "be_specific" if choice.keys and choice.rest != "nothing" else None)
        reading = Reading(
            keys=choice.keys, remarks=[remark] if remark else [], vague=choice.rest == "too_vague"
        )
        return render(reading, self._knowledge)

    def _choose(self, question: str) -> _Choice:
        message = Message(role="user", text=json.dumps({"question": question}, ensure_ascii=False))
        reply = self._model.reply(Request(system=self._system, messages=(message,), json_schema=self._schema))
        if reply.stop != "end":
            raise ProviderError(f"the oracle's model gave no complete reply ({reply.stop})")
        try:
            choice = _Choice.model_validate_json(reply.text)
        except ValidationError as error:
            raise ProviderError(
                f"the oracle's model gave an invalid reply: {error.errors()[0]['msg']}"
            ) from None
        if unknown := [key for key in choice.keys if key not in self._keys]:
            raise ProviderError(f"the oracle's model picked {unknown[0][:80]!r}, which is no key of the task")
        return choice
