"""The default oracle: deterministic, offline and free."""

from collections.abc import Iterator, Sequence

from biogasbench.oracle.answers import Interpretation, refusal, refuse, render
from biogasbench.oracle.clauses import MAX_CLAUSES, parse
from biogasbench.oracle.heads import Clause
from biogasbench.oracle.knowledge import TANK, Knowledge
from biogasbench.oracle.mentions import resolve
from biogasbench.oracle.protocol import Answer
from biogasbench.oracle.quantities import QuantityQuestion
from biogasbench.oracle.routes import route_keys
from biogasbench.oracle.sentences import values
from biogasbench.tasks.common.base import OracleScope
from biogasbench.tasks.task import Task

ORACLE_VERSION = 1
"""Raise it when a question may get other facts than before."""


class RuleOracle:
    def __init__(self, task: Task, scope: OracleScope = "withheld") -> None:
        self._knowledge = Knowledge(task)

    def ask(self, question: str) -> Answer:
        knowledge = self._knowledge
        if refused := refusal(question, knowledge):
            return refused
        if (key := question.strip(" \t\r\n?`'\"")) in knowledge.task.facts:
            return render(Interpretation(keys=[key]), knowledge)
        clauses, reading = parse(question, knowledge), Interpretation()
        if clauses is None:
            return refuse("too_many_parts", MAX_CLAUSES, knowledge)
        for clause in _asked(clauses):
            self._read(clause, clauses, reading)
        return render(reading, knowledge)

    def _read(self, clause: Clause, clauses: Sequence[Clause], reading: Interpretation) -> None:
        sentence = [other for other in clauses if other.sentence is clause.sentence]
        if clause.head == "key":
            reading.keys += values(clause.terms, "key")
        elif _is_foreign(clause):
            reading.remarks.append("not_on_record" if clause.head == "exists" else "not_held")
        elif clause.head == "exists":
            self._read_existence(clause, reading)
        elif clause.head in ("flow", "feed") or self._asks_what_heats(clause, sentence):
            reading.keys += route_keys(clause, sentence, self._knowledge)
        elif clause.head:
            QuantityQuestion(clause, clauses, self._knowledge, reading).read()
        elif not any(other.head for other in sentence) or clause.has("ask"):
            reading.unread += [term.text for term in clause.terms if term.tag == "unknown"]
            reading.vague |= bool(clause.mentions) or clause.has("vague")

    def _asks_what_heats(self, clause: Clause, sentence: Sequence[Clause]) -> bool:
        """To "Is G1 heated?" its temperature is the answer, unless the task knows where heat goes."""
        if clause.head != "heated" or clause.has("hint"):
            return False
        routed = "heat_routing" in self._knowledge.task.facts and all(
            c.head != "temperature" for c in sentence
        )
        return routed or clause.has("which") or bool(clause.kinds - {TANK})

    def _read_existence(self, clause: Clause, reading: Interpretation) -> None:
        knowledge = self._knowledge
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
            hosted = {"Mixer": "mixer_mounting", "HeatingSystem": "heat_routing"}
            reading.keys += [key for kind, key in hosted.items() if kind in clause.kinds]


def _asked(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """The clauses that ask. Where they name nothing, what was merely said is taken for the question."""
    for mood in ("asks", "says", "known", "reason"):
        chosen = [clause for clause in clauses if clause.sentence.mood == mood and not clause.excepted]
        heads = {clause.head for clause in chosen if not clause.sentence.is_field} - {None}
        if mood == "says" and heads:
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
