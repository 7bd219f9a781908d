"""What a model is told, from the templates in `prompts/`."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from biogasbench.models.protocol import Message, Request
from biogasbench.oracle.protocol import MAX_QUESTIONS
from biogasbench.results.records import Exchange
from biogasbench.tasks.base import Language
from biogasbench.tasks.kinds import table
from biogasbench.tasks.task import Task, TaskInput

DEFAULT_ROUNDS = 3

_FOLDER = Path(__file__).with_name("prompts")
_UPSTREAM_KINDS = frozenset({"Digester", "CHP", "BiogasUpgrading", "Separator"})


def rounds_for(task: Task, rounds: int) -> int:
    """A complete task leaves nothing to ask."""
    return rounds if task.regime == "incomplete" else 0


def first_request(task: Task, shown: TaskInput, rounds: int, system: str | None = None) -> Request:
    """`system` replaces our system prompt."""
    rounds = rounds_for(task, rounds)
    system = system_prompt(task, rounds) if system is None else system
    return Request(system=system, messages=(opening(task, shown, rounds),))


def system_prompt(task: Task, rounds: int) -> str:
    """The same for all our tasks of one language and number of rounds, so that providers can cache it."""
    if task.conventions == "biogasbench":
        return _system(task.language, None, rounds)
    required = {c.kind for c in task.reference.components if not c.optional and not c.owner}
    return _system(task.language, _UPSTREAM_KINDS | required, rounds)


def opening(task: Task, shown: TaskInput, rounds: int) -> Message:
    text = _macros(task.language).opening(task, shown, rounds).strip()
    return Message(role="user", text=text, images=shown.images)


def answers(task: Task, exchanges: Sequence[Exchange], rounds_left: int) -> str:
    return str(_macros(task.language).answers(exchanges, rounds_left).strip())


def prompt_digest(replaced_system_prompt: str | None) -> str:
    """Of what the templates say in each of their cases, so that it follows the table of kinds too."""
    digest = hashlib.sha256()
    for language in ("de", "en"):
        digest.update(_system(language, None, 1).encode())
        digest.update((_FOLDER / f"{language}.j2").read_text(encoding="utf-8").encode())
    digest.update(repr(replaced_system_prompt).encode())
    return digest.hexdigest()[:16]


@cache
def _macros(language: Language) -> Any:
    templates = Environment(
        loader=FileSystemLoader(_FOLDER), trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    templates.globals |= {"language": language, "dimensions": table().dimensions}
    return templates.get_template(f"{language}.j2").module


@cache
def _system(language: Language, upstream_kinds: frozenset[str] | None, rounds: int) -> str:
    modelled = upstream_kinds or {role.kind for role in table().roles.values() if not role.optional}
    kinds = {name: kind for name, kind in table().kinds.items() if name in modelled}
    return str(_macros(language).system(kinds, upstream_kinds is None, rounds, MAX_QUESTIONS).strip())
