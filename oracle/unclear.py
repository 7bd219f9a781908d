"""Questions on what a document shows but leaves unclear: a valve under a stain, and figures that disagree.

Only a task that does not announce its gaps has such places.
"""

import math
import re
from collections.abc import Collection, Iterator

from biogasbench.oracle.knowledge import Knowledge, Unit
from biogasbench.oracle.lexicon import vocabulary
from biogasbench.oracle.routes import medium_between
from biogasbench.tasks.plant.kinds import table

_ANY_VALVE = "valve.state"
_FIGURE = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*")


def valves_asked(question: str, knowledge: Knowledge) -> list[str]:
    """A valve that is named by no tag is taken for the one whose state is withheld."""
    patterns = vocabulary().valves
    tagged = [f"V{number}.state" for number in patterns.tag.findall(question)]
    if not tagged and not patterns.word.search(question):
        return []
    untagged = not tagged or patterns.hidden.search(question)
    return tagged + ([key for key in knowledge.valves if untagged] or [_ANY_VALVE] * (not tagged))


def without_valves(question: str) -> str:
    """The rules know "valve" as a thing that has none of a plant's quantities."""
    patterns = vocabulary().valves
    return patterns.word.sub(" valve ", patterns.tag.sub(" valve ", question))


def valves_on_routes(keys: Collection[str], named: Collection[Unit], knowledge: Knowledge) -> Iterator[str]:
    """The valves that decide a route which the question is about. Two units name the route between them."""
    for key, routes in knowledge.valves.items():
        for route in routes:
            ends = sum(unit in named for unit in route)
            about = not named or ends == 2 or (ends == 1 and len(named) != 2)
            if about and table().media[medium_between(route)].fact in keys:
                yield key


def disputed(question: str, named: Collection[Unit], knowledge: Knowledge) -> Iterator[str]:
    """In "F1: 420 or 240?" the figures tell the quantity: it is the withheld one that has either."""
    figures = _FIGURE.findall(question)
    for key in knowledge.task.withheld if len(figures) > 1 else ():
        (unit, name), value = knowledge.subject(key), knowledge.task.facts.get(key)
        if unit and isinstance(value, float) and (unit in named or not named):
            dimension = table().dimensions[str(table().kinds[unit.kind].quantities[name].dimension)]
            shown = [dimension.from_library(value, measure) for measure in dimension.units]
            if any(math.isclose(a, b, rel_tol=1e-4) for a in _readings(figures) for b in shown):
                yield key


def _readings(figures: Collection[str]) -> set[float]:
    """The asker may write "1.250" in either language."""
    spellings = [text for f in figures for text in (f.replace(",", ""), f.replace(".", "").replace(",", "."))]
    return {float(text) for text in spellings if text.count(".") < 2}
