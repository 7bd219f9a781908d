"""Questions on what a document shows but leaves unclear: a valve under a stain, and figures that disagree.

Only a task that does not announce its gaps has such places.
"""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from biogasbench.oracle.answers import Interpretation
from biogasbench.oracle.heads import Clause
from biogasbench.oracle.knowledge import TANK, Knowledge, Unit
from biogasbench.oracle.lexicon import vocabulary
from biogasbench.oracle.mentions import resolve
from biogasbench.tasks.field.survey import Survey
from biogasbench.tasks.plant.kinds import table

_NO_GAP = "stated"
"""No fact's key: it stands for a question that is understood, and that the documents answer."""
_FIGURE = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*")


def cleared_up(
    question: str, clauses: Sequence[Clause], reading: Interpretation, knowledge: Knowledge
) -> Interpretation:
    """`reading` is what the ordinary rules made of the question."""
    quantities = [key for key in reading.keys if knowledge.subject(key)[0] and not key.endswith(".exists")]
    withheld = [key for key in reading.keys if key in knowledge.task.withheld]
    if valves := valves_asked(question, knowledge):  # the rest of such a question mostly tells where it is
        return Interpretation(valves + quantities)
    mentions = [m for clause in clauses for m in clause.mentions if not (m.plural and m.vague)]
    named = list(dict.fromkeys(unit for mention in mentions for unit in resolve(mention, TANK, knowledge)))
    if keys := list(_disputed(question, named, knowledge)):
        # The figures tell which of "the pumps" is meant.
        names = {knowledge.subject(key)[1] for key in keys}
        by_id = {mention.noun.value for mention in mentions if mention.noun.tag == "id"}
        others = [
            k for k in withheld if knowledge.subject(k)[1] not in names or k.rpartition(".")[0] in by_id
        ]
        return Interpretation(others + keys)
    if lines := vocabulary().unclear.line.findall(question):
        return Interpretation(quantities + (list(_valves_in_lines(lines, knowledge)) or [_NO_GAP]))
    if keys := list(valves_on_routes(reading.keys, named, knowledge)):
        settles_all = any(tuple(named) in knowledge.valves[key] for key in keys)
        return replace(reading, keys=(quantities if settles_all else reading.keys) + keys)
    if not quantities and not any(clause.head in ("flow", "feed") and clause.mod for clause in clauses):
        # "Is there a connection from F1 to N1?" leaves the medium to the operator.
        keys = [key for key, routes in knowledge.valves.items() if any({*r} <= {*named} for r in routes)]
        if keys:
            return Interpretation(keys)
    doubts = vocabulary().unclear.gap.search(question) or any(clause.has("amount") for clause in clauses)
    says_what = any(c.has("head", "weak", "verb") or c.head == "temperature" for c in clauses)
    if doubts and mentions and not (withheld or says_what):
        # "The cell for G1 is blank" leaves it to the operator to see which.
        keys = [key for key in knowledge.task.withheld if knowledge.subject(key)[0] in named]
        return Interpretation(keys or [_NO_GAP])
    return reading


def valves_asked(question: str, knowledge: Knowledge) -> list[str]:
    """A valve that is named by no tag is taken for the one whose state is withheld."""
    patterns = vocabulary().unclear
    tagged = [f"V{number}.state" for number in patterns.tag.findall(question)]
    if not tagged and not patterns.valve.search(question):
        return []
    untagged = not tagged or patterns.hidden.search(question)
    return tagged + ([key for key in knowledge.valves if untagged] or [_NO_GAP] * (not tagged))


def without_valves(question: str) -> str:
    """The rules know "valve" as a thing that has none of a plant's quantities."""
    patterns = vocabulary().unclear
    return patterns.valve.sub(" valve ", patterns.tag.sub(" valve ", question))


def valves_on_routes(keys: Collection[str], named: Collection[Unit], knowledge: Knowledge) -> Iterator[str]:
    """The valves that decide a route which the question is about. Two units name the route between them."""
    for key, routes in knowledge.valves.items():
        for route in routes:
            ends = sum(unit in named for unit in route)
            about = not named or ends == 2 or (ends == 1 and len(named) != 2)
            if about and any(table().media[medium].fact in keys for medium in _media_of(key, knowledge)):
                yield key


def _media_of(valve: str, knowledge: Knowledge) -> Iterator[str]:
    source = knowledge.task.source
    for line in source.lines if isinstance(source, Survey) else ():
        if any(f"{end.valve}.state" == valve for end in line.ends):
            yield line.medium


def _disputed(question: str, named: Collection[Unit], knowledge: Knowledge) -> Iterator[str]:
    """In "F1: 420 or 240?" the figures tell the quantity: it is the withheld one that has either."""
    figures = _FIGURE.findall(question)
    for key in knowledge.task.withheld if len(figures) > 1 else ():
        (unit, name), value = knowledge.subject(key), knowledge.task.facts.get(key)
        if unit and isinstance(value, float) and (unit in named or not named):
            dimension = table().dimensions[str(table().kinds[unit.kind].quantities[name].dimension)]
            shown = [dimension.from_library(value, measure) for measure in dimension.units]
            if any(math.isclose(a, b, rel_tol=1e-4) for a in _readings(figures) for b in shown):
                yield key


def _valves_in_lines(numbers: Collection[str], knowledge: Knowledge) -> Iterator[str]:
    source = knowledge.task.source
    for number, line in enumerate(source.lines if isinstance(source, Survey) else (), 1):
        if str(number) in numbers:
            yield from (f"{end.valve}.state" for end in line.ends if end.state == "stained")


def _readings(figures: Collection[str]) -> set[float]:
    """The asker may write "1.250" in either language."""
    spellings = [text for f in figures for text in (f.replace(",", ""), f.replace(".", "").replace(",", "."))]
    return {float(text) for text in spellings if text.count(".") < 2}
