"""The default oracle: deterministic, offline and free."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from biogasbench.oracle.answers import Interpretation, refusal, refuse, render
from biogasbench.oracle.clauses import MAX_CLAUSES, parse
from biogasbench.oracle.cues import data_sheet, picked_by_another, touched_on
from biogasbench.oracle.heads import Clause
from biogasbench.oracle.knowledge import TANK, Knowledge, key_form
from biogasbench.oracle.lexicon import paraphrased, values
from biogasbench.oracle.mentions import resolve
from biogasbench.oracle.protocol import Answer
from biogasbench.oracle.quantities import QuantityQuestion
from biogasbench.oracle.routes import route_keys
from biogasbench.oracle.sentences import Mood
from biogasbench.oracle.unclear import cleared_up, valves_asked, valves_on_routes, without_valves
from biogasbench.oracle.withheld import Withheld, nothing_of
from biogasbench.tasks.common.base import OracleScope
from biogasbench.tasks.plant.kinds import table
from biogasbench.tasks.task import Task

ORACLE_VERSION = 1
"""Raise it when a question may get other facts than before."""


class RuleOracle:
    def __init__(self, task: Task, scope: OracleScope = "withheld") -> None:
        self._withheld = Withheld(task) if scope == "withheld" else None
        knowledge = self._withheld.knowledge if self._withheld else Knowledge(task)
        self._reader = _Reader(knowledge, None if task.conventions == "upstream" else self._withheld)
        self._stranger = _Reader(Knowledge(nothing_of(task), scope))

    def ask(self, question: str) -> Answer:
        knowledge = self._reader.knowledge
        if refused := refusal(question, knowledge):
            return refused
        reading = self._reader.interpret(question)
        if reading is None:
            return refuse("too_many_parts", MAX_CLAUSES, knowledge)
        if self._withheld is None:
            return render(reading, knowledge)
        return self._withheld.answer(reading, self._stranger.interpret(question) or Interpretation())


@dataclass
class _Reader:
    knowledge: Knowledge
    generous: Withheld | None = None
    """Set where the oracle holds only what the input lacks. A datapoint's may also hold what it states."""

    def interpret(self, question: str) -> Interpretation | None:
        """None if the question has too many parts."""
        key = question.strip(" \t\r\n?`'\"")
        announced = self.knowledge.task.announced
        valves = [] if announced else valves_asked(question, self.knowledge)
        if not valves and (key in self.knowledge.task.facts or self._is_key(key)):
            return Interpretation(keys=[key, *valves_on_routes([key], (), self.knowledge)])
        text = without_valves(question) if valves else question
        clauses = parse(paraphrased(text) if self.knowledge.scope == "withheld" else text, self.knowledge)
        if clauses is None:
            return None
        reading = Interpretation()
        settled = []
        for clause in _asked(clauses):
            before = len(reading.keys)
            self._read(clause, clauses, reading)
            keys = reading.keys[before:]
            if (keys and clause.has("head")) or self._gives(keys):
                settled.append(clause)
        if not announced:
            reading = cleared_up(question, clauses, reading, self.knowledge)
        if self.generous:
            reading.keys += touched_on(clauses, settled, self._gives(reading.keys), self.knowledge)
            reading.keys += picked_by_another(clauses, self.knowledge)
            if not settled and not self._gives(reading.keys):
                reading.keys += data_sheet(clauses, self.knowledge)
        return reading

    def _gives(self, keys: Sequence[str]) -> bool:
        return self.generous is not None and any(key in self.generous.behind for key in keys)

    def _is_key(self, text: str) -> bool:
        """With no plant to look in, a key is known by its form."""
        return not self.knowledge.units and bool(key_form().fullmatch(text))

    def _read(self, clause: Clause, clauses: Sequence[Clause], reading: Interpretation) -> None:
        sentence = [other for other in clauses if other.sentence is clause.sentence]
        if clause.head == "key":
            reading.keys += values(clause.terms, "key")
        elif _is_foreign(clause):
            reading.remarks.append("not_on_record" if clause.head == "exists" else "not_held")
        elif clause.head == "exists":
            self._read_existence(clause, reading)
        elif clause.head in ("flow", "feed") or self._asks_what_heats(clause, sentence):
            reading.keys += route_keys(clause, sentence, self.knowledge)
            reading.remarks += ["no_such"] * (not self.knowledge.units and clause.has("stray"))
        elif clause.head:
            QuantityQuestion(clause, clauses, self.knowledge, reading).read()
        elif not any(other.head for other in sentence) or clause.has("ask"):
            reading.unread += [term.text for term in clause.terms if term.tag == "unknown"]
            reading.vague |= bool(clause.mentions) or clause.has("vague")

    def _asks_what_heats(self, clause: Clause, sentence: Sequence[Clause]) -> bool:
        """To "Is G1 heated?" its temperature is the answer, unless the task knows where heat goes."""
        if clause.head != "heated" or clause.has("hint"):
            return False
        routed = table().media["heat"].fact in self.knowledge.task.facts and all(
            c.head != "temperature" for c in sentence
        )
        return routed or clause.has("which") or bool(clause.kinds - {TANK})

    def _read_existence(self, clause: Clause, reading: Interpretation) -> None:
        knowledge = self.knowledge
        for mention in [m for m in clause.mentions if m.kind != TANK] or clause.mentions:
            units = resolve(mention, mention.kind or TANK, knowledge)
            if mention.noun.tag == "id":
                unit = units[0]
                own, of_role = f"{unit.id}.exists", knowledge.existence.get(unit.role, "")
                held = own not in knowledge.task.facts and of_role in knowledge.task.facts
                reading.keys.append(of_role if held and unit.status == "ordered" else own)
            elif key := knowledge.existence.get(
                "fermenter" if mention.role == "digester" else mention.role or ""
            ):
                reading.keys.append(key)
            elif units:
                reading.keys += [f"{unit.id}.exists" for unit in units]
            else:
                reading.remarks.append("no_such")
        if TANK in clause.kinds:  # "Has N1 an agitator?"
            hosted = {"Mixer": "power", "HeatingSystem": "heat"}
            reading.keys += [
                table().media[name].fact for kind, name in hosted.items() if kind in clause.kinds
            ]


def _asked(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """The clauses that ask. Where they name nothing, what was merely said is taken for the question."""
    for mood in Mood:
        chosen = [clause for clause in clauses if clause.sentence.mood is mood and not clause.excepted]
        heads = {clause.head for clause in chosen if not clause.sentence.is_field} - {None}
        if mood is Mood.SAYS and heads:
            chosen = [clause for clause in chosen if not clause.sentence.is_field]
        if "flow" in heads:  # the field "M2.connections" leaves it to the question which medium is meant
            chosen = [c for c in chosen if not (c.sentence.is_field and c.head == "flow" and not c.mod)]
        yield from chosen
        if any(clause.head or clause.has("vague", "thing") for clause in chosen):
            return


def _is_foreign(clause: Clause) -> bool:
    names = {term for mention in clause.mentions for term in mention.selectors}
    if clause.has("much") and "uses" in values(clause.terms, "verb"):
        return True
    electricity = clause.head == "flow" and "el" in values(clause.terms, "mod") and not clause.mod
    return (
        clause.head == "foreign"
        or electricity
        or any(t.tag == "thing" and t not in names for t in clause.terms)
    )
