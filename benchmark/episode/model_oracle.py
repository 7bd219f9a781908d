"""An oracle in which a model does the understanding. It only picks keys; the answer comes from the facts."""

import json
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Annotated, Any, Literal, get_args

from pydantic import WithJsonSchema, create_model

from biogasbench.models.protocol import Model, ProviderError
from biogasbench.models.structured import ask_structured
from biogasbench.oracle.answers import Interpretation, refusal, render
from biogasbench.oracle.catalog import keys_of, name_of
from biogasbench.oracle.knowledge import Knowledge
from biogasbench.oracle.protocol import Answer
from biogasbench.oracle.withheld import Withheld
from biogasbench.tasks.common.base import Frozen, OracleScope
from biogasbench.tasks.common.files import read_text
from biogasbench.tasks.plant.kinds import table
from biogasbench.tasks.task import Task

_PROMPTS = Path(__file__).with_name("prompts")

_Rest = Literal["nothing", "not_held", "no_such_component", "too_vague", "not_understood"]
_RestWithheld = Literal[_Rest, "in_documents"]
_REMARKS = {"not_held": "not_held", "no_such_component": "no_such", "in_documents": "no_such"}


class _Choice(Frozen):
    keys: list[str]
    rest: str


class _Menu:
    """All of the oracle but its model: what there is to choose from, and the answer to each choice."""

    def __init__(self, task: Task, scope: OracleScope) -> None:
        self._withheld = Withheld(task) if scope == "withheld" else None
        self.knowledge = self._withheld.knowledge if self._withheld else Knowledge(task)
        self.rests: Any = _RestWithheld if self._withheld else _Rest
        self.keys = keys_of(self.knowledge)
        self.shown = self.keys
        self.units = [unit for id, unit in self.knowledge.units.items() if id not in self.knowledge.owners]
        if self._withheld:  # what the model does not see, no question can talk it into telling
            useful = {*self._withheld.behind, *(medium.fact for medium in table().media.values())}
            self.shown = {key: name for key, name in self.keys.items() if key in useful}
            subjects = {self.knowledge.subject(key)[0] for key in self.shown}
            self.units = [unit for unit in self.units if unit in subjects]

    def without_model(self, question: str) -> Answer | None:
        key = question.strip()
        # A stated key goes to the model like an unknown one, so that the two cannot be told apart.
        known = self._withheld.behind if self._withheld else self.knowledge.task.facts
        return refusal(question, self.knowledge) or (self.answer([key], "nothing") if key in known else None)

    def answer(self, keys: Sequence[str], rest: str) -> Answer:
        remark = _REMARKS.get(rest, "be_specific" if keys and rest != "nothing" else None)
        reading = Interpretation(list(keys), remarks=[remark] if remark else [], vague=rest == "too_vague")
        return self._withheld.answer(reading, reading) if self._withheld else render(reading, self.knowledge)


class ModelOracle:
    def __init__(self, task: Task, model: Model, scope: OracleScope = "withheld") -> None:
        self._menu, self._model = _Menu(task, scope), model
        self._system = Template(read_text(_PROMPTS / "oracle.txt")).substitute(
            components="\n".join(f"- {name_of(unit)}" for unit in self._menu.units),
            keys="\n".join(f"- {key}: {name}" for key, name in self._menu.shown.items()),
        )
        if scope == "withheld":
            self._system += "\n" + read_text(_PROMPTS / "oracle_withheld.txt")
        offered = WithJsonSchema({"type": "string", "enum": list(self._menu.shown)})
        valid: Any = list[Annotated[Literal[(*self._menu.keys, *task.facts)], offered]]  # type: ignore[valid-type]
        self._choice = create_model(
            "Choice", __base__=_Choice, keys=(valid, ...), rest=(self._menu.rests, ...)
        )

    def ask(self, question: str) -> Answer:
        """Raises ProviderError if the model fails: that must never pass for "I don't know"."""
        if answer := self._menu.without_model(question):
            return answer
        text = json.dumps({"question": question}, ensure_ascii=False)
        outcome = ask_structured(self._model, self._system, text, self._choice)
        if outcome.answer is None:
            raise ProviderError(
                f"the oracle's model gave no usable reply ({outcome.status}): {outcome.reason}"
            )
        return self._menu.answer(outcome.answer.keys, outcome.answer.rest)


def could_answer(task: Task, scope: OracleScope, question: str, answer: Answer) -> bool:
    """Whether some choice of an oracle's model leads to exactly this answer."""
    menu = _Menu(task, scope)
    if fixed := menu.without_model(question):
        return fixed == answer
    # Keys that are no facts show in the text alone, so the choice is read back from it, a sentence at a time.
    sentences = {
        key: menu.answer([key], "nothing").text for key in (*answer.facts, *menu.keys) if key in menu.keys
    }
    keys: list[str] = []
    left = answer.text
    while fitting := [key for key, text in sentences.items() if key not in keys and left.startswith(text)]:
        keys.append(max(fitting, key=lambda key: (len(sentences[key]), key in answer.facts)))
        left = left.removeprefix(sentences[keys[-1]]).lstrip()
    # Two keys may share one sentence, and one that brings nothing only adds a remark.
    order = iter(answer.facts)
    keys = [next(order, key) if key in answer.facts else key for key in keys] + list(order)
    spare = [[key] for key in menu.keys if key not in menu.shown][:1]
    return set(keys) <= menu.keys.keys() and any(
        menu.answer(keys + extra, rest) == answer for extra in [[], *spare] for rest in get_args(menu.rests)
    )
