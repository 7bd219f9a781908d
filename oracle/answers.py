"""From keys to an operator's words. Every oracle answers through here, so none can invent a value."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from biogasbench.oracle.knowledge import Knowledge, Unit, kind_of
from biogasbench.oracle.protocol import MAX_QUESTION_CHARACTERS, Answer
from biogasbench.tasks.common.base import Language, Scalar, Words
from biogasbench.tasks.common.files import read_words
from biogasbench.tasks.plant.kinds import format_number, table

_ROUTE = re.compile(r"\s*(\S+?)\s*->\s*(\S+)\s*")


@dataclass
class Interpretation:
    """What was made of a question."""

    keys: list[str] = field(default_factory=list)
    """Keys of facts. Routes and existence that the task holds no key for are told from its reference."""
    lacking: list[tuple[Unit, list[str]]] = field(default_factory=list)
    """Units on which the quantity asked for, named if known, is not held."""
    remarks: list[str] = field(default_factory=list)
    """Keys of `phrases.yaml` for other things that are understood but not held."""
    offered: list[Unit] = field(default_factory=list)
    """What the plant has in place of a unit that it lacks."""
    unread: list[str] = field(default_factory=list)
    vague: bool = False
    open_ended: bool = False
    """It asks about a group, such as all tanks, and so for as many facts as the plant happens to have."""


@cache
def _phrases() -> dict[str, Words]:
    return read_words(Path(__file__).with_name("phrases.yaml"))


def _say(phrase: str, language: Language, **values: object) -> str:
    return _phrases()[phrase][language].format(**values)


def refusal(question: str, knowledge: Knowledge) -> Answer | None:
    too_long = len(question) > MAX_QUESTION_CHARACTERS
    return refuse("too_long", MAX_QUESTION_CHARACTERS, knowledge) if too_long else None


def refuse(phrase: str, limit: int, knowledge: Knowledge) -> Answer:
    return Answer(facts=(), text=_say(phrase, knowledge.task.language, limit=limit), understood=False)


def render(reading: Interpretation, knowledge: Knowledge) -> Answer:
    language = knowledge.task.language
    keys = list(dict.fromkeys(reading.keys))
    lines = [_state(key, knowledge) for key in keys]
    for unit, names in reading.lacking:
        subject = f"{unit.name}, {quantity_name(unit, names[0], language)}" if names else unit.name
        lines.append(_say("lacking", language, subject=subject))
    lines += [_say("rest_not_held" if keys and r == "not_held" else r, language) for r in reading.remarks]
    if reading.offered:
        lines.append(
            _say("offered", language, names=", ".join(dict.fromkeys(u.name for u in reading.offered)))
        )
    understood = bool(lines)
    if reading.unread:
        words = ", ".join(list(dict.fromkeys(word[:40] for word in reading.unread))[:5])
        lines.append(_say("unread", language, words=words))
    if not understood:
        lines += [] if reading.vague or reading.unread else [_say("not_understood", language)]
        lines.append(_say("be_specific", language))
    facts = tuple(key for key in keys if knowledge.task.facts.get(key) is not None)
    return Answer(facts=facts, text=" ".join(dict.fromkeys(lines)), understood=understood)


def quantity_name(unit: Unit, name: str, language: Language) -> str:
    if quantity := table().kinds[unit.kind].quantities.get(name):
        return quantity.name[language]
    return _say(name, language) if name == "source" else name


def _state(key: str, knowledge: Knowledge) -> str:
    language, value = knowledge.task.language, knowledge.task.facts.get(key)
    unit, name = knowledge.subject(key)
    role = next((role for role, other in knowledge.existence.items() if other == key), None)
    medium = next((medium for medium, row in table().media.items() if row.fact == key), None)
    if role and not isinstance(value, str):
        return _existence(role, value, knowledge)
    if unit and name == "exists" and value is None:
        return _say(unit.status, language, name=unit.name)
    if medium:
        return _routes(medium, value, knowledge)
    if value is None:
        return _say("not_held", language)
    if key in knowledge.valves:
        return _say(f"valve_{value}", language, tag=key.removesuffix(".state"))
    if unit is None:
        subject = _say(key, language) if key == "substrate_feed" else key
        return _sentence(subject, _plain(value, language))
    quantity = table().kinds[unit.kind].quantities.get(name)
    if name == "capacity_m3":
        quantity = table().kinds["GasStorage"].quantities[name]
    if name == "source":
        text = ", ".join(_name(id.strip(), knowledge) for id in str(value).split(","))
    else:
        text = quantity.show(value, language) if quantity else _plain(value, language)
    return _sentence(
        f"{unit.name}, {quantity.name[language] if quantity else quantity_name(unit, name, language)}", text
    )


def _sentence(subject: str, text: str) -> str:
    return f"{subject}: {text.rstrip('.')}."


def _plain(value: Scalar, language: Language) -> str:
    if isinstance(value, bool):
        return _say("affirm" if value else "deny", language)
    return format_number(value, language) if isinstance(value, int | float) else str(value)


def _name(id: str, knowledge: Knowledge) -> str:
    unit = knowledge.units.get(id) or knowledge.units.get(knowledge.owners.get(id, ""))
    return unit.name if unit else id


def _existence(role: str, value: Scalar, knowledge: Knowledge) -> str:
    language, units = knowledge.task.language, knowledge.of_role(role)
    what = (table().roles.get(role) or table().kinds[kind_of(role)]).name[language]
    if not (units if value is None else value):
        lines = [_say("absent", language, what=what)]
    elif knowledge.scope == "all" and units and not any(unit.id in knowledge.owners for unit in units):
        lines = [_say("present", language, names=", ".join(unit.name for unit in units))]
    else:
        lines = [_say("present", language, names=what)]
    if knowledge.scope != "all":
        return lines[0]
    if role == "gas_holder" and "GasStorage" in {
        c.kind for c in knowledge.task.reference.components if c.owner
    }:
        lines.append(_say("roofs", language))
    left_out = [unit for unit in knowledge.units.values() if unit.role == role and unit.status != "ordered"]
    return " ".join(lines + [_say(unit.status, language, name=unit.name) for unit in left_out])


def _routes(medium: str, value: Scalar, knowledge: Knowledge) -> str:
    language, routes = knowledge.task.language, knowledge.routes[medium]
    subject = _say(f"{medium}_routes", language)
    if value is not None:
        matches = [_ROUTE.fullmatch(part) for part in str(value).split(",")]
        routes = [(match[1], match[2]) for match in matches if match]
        if len(routes) < len(matches):
            return _sentence(subject, str(value))
    text = "; ".join(f"{_name(source, knowledge)} → {_name(target, knowledge)}" for source, target in routes)
    return _sentence(subject, text or _say("no_routes", language))
