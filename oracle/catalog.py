"""The names of a task's components and facts, with none of their values."""

import re

from biogasbench.oracle.answers import quantity_name
from biogasbench.oracle.knowledge import Knowledge, Unit, kind_of
from biogasbench.oracle.lexicon import pieces_of, terms_of
from biogasbench.tasks.plant.kinds import table


def name_of(unit: Unit) -> str:
    role = (table().roles.get(unit.role) or table().kinds[unit.kind]).name.en
    line = f", line {unit.stated_line}" if unit.stated_line else ""
    return f"{unit.id}: {_label(unit)} ({role}{line})"


def keys_of(knowledge: Knowledge) -> dict[str, str]:
    """Every key that `render` can answer, with what it stands for."""
    keys = {}
    for key in knowledge.task.facts:
        unit, name = knowledge.subject(key)
        keys[key] = f"{quantity_name(unit, name, 'en')} of {unit.id}" if unit else re.sub("[._]", " ", key)
    for key, routes in knowledge.valves.items():
        between = ", ".join(f"from {source.id} to {target.id}" for source, target in routes)
        keys[key] = f"whether the valve under the stain is open, and so whether there is a route {between}"
    for medium in table().media.values():
        keys[medium.fact] = f"all routes of {medium.name.en}: which component passes it to which"
    for role, key in knowledge.existence.items():
        name = (table().roles.get(role) or table().kinds[kind_of(role)]).name.en
        keys[key] = f"whether the plant has any {name}, and which"
    for unit in knowledge.units.values():
        if unit.id not in knowledge.owners:
            keys.setdefault(f"{unit.id}.exists", f"whether {unit.id} is part of the plant")
    return keys


def _label(unit: Unit) -> str:
    """`Unit.name` has lost its figures already; a type such as "decanter" is a value too."""
    terms = terms_of(pieces_of(unit.name))
    return unit.id if any(term[:2] == ("weak", "type") for term in terms) else unit.name
