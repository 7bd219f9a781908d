"""What every oracle offers."""

from typing import Protocol

from biogasbench.tasks.common.base import Frozen

MAX_QUESTIONS = 100
"""In one round. The largest plants have fewer gaps than that."""
MAX_QUESTION_CHARACTERS = 2000


class Answer(Frozen):
    facts: tuple[str, ...]
    """Keys of the facts that `text` gives."""
    text: str
    understood: bool


class Oracle(Protocol):
    """Answers on one task. It keeps no state between questions."""

    def ask(self, question: str) -> Answer: ...
