"""The scope `withheld`: an answer gives what the documents leave out, and nothing that they hold.

Two things see to that. Questions are read against a copy of the task that has lost its stated values, its
routes and the status of its units. And an answer that gives no fact is worded without a look at the plant.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from biogasbench.oracle.answers import Interpretation, render
from biogasbench.oracle.knowledge import Knowledge, kind_of, label_terms, without_figures
from biogasbench.oracle.protocol import Answer
from biogasbench.tasks.common.base import Scalar
from biogasbench.tasks.documents.own import OwnInput
from biogasbench.tasks.plant.description import Description
from biogasbench.tasks.plant.graph import ExpectedComponent, Reference
from biogasbench.tasks.plant.kinds import table
from biogasbench.tasks.plant.values import DERIVATIONS
from biogasbench.tasks.task import Task

_OF_THE_QUESTION = ("not_held", "be_specific")
"""The remarks that say nothing about the plant."""


def facts_to_give(task: Task) -> dict[str, Scalar]:
    """A datapoint of PyADM1ODE's benchmark says itself what its oracle holds."""
    keys = task.facts if task.conventions == "upstream" else task.withheld
    return {key: value for key in keys if (value := task.facts.get(key)) is not None}


class Withheld:
    def __init__(self, task: Task) -> None:
        facts = facts_to_give(task)
        self.knowledge = Knowledge(task if task.conventions == "upstream" else _redacted(task), "withheld")
        self.behind = {key: (key,) for key in facts} | dict(_derived(task, facts))
        """For each key that brings any, the facts that it brings."""
        self._gaps = set(gaps_of(task)) - self.behind.keys()
        self._instead = [] if task.conventions == "upstream" else list(facts)
        """Who asks for a figure that nobody has gets the withheld value that would follow from it."""

    def answer(self, reading: Interpretation, general: Interpretation) -> Answer:
        """`general` is what the question means to someone who knows no plant."""
        keys = [fact for key in reading.keys for fact in self.behind.get(key, ())]
        gaps = [(u, names) for u, names in reading.lacking if {f"{u.id}.{n}" for n in names} & self._gaps]
        lacking = {f"{unit.id}.{name}" for unit, names in gaps for name in names}
        keys += [key for key in self._instead if not lacking.isdisjoint(_inputs(key))]
        remarks = [remark for remark in general.remarks if remark in _OF_THE_QUESTION]
        told = Interpretation(keys, gaps, remarks, unread=general.unread, vague=general.vague)
        if not keys and not gaps:
            asked = general.keys or general.lacking or general.open_ended or general.remarks != remarks
            told.remarks = ["documents"] * bool(asked) + remarks
            return render(told, self.knowledge)
        # A stated fact and a component that does not exist must leave the same trace.
        units = [unit for key in keys if (unit := self.knowledge.subject(key)[0])]
        names = " ".join(f"{unit.id} {unit.name}" for unit in units).casefold()
        unread = [word for word in general.unread if word.casefold() not in names]
        more = (
            any(key not in self.behind for key in reading.keys)
            or len(gaps) < len(reading.lacking)
            or "no_such" in reading.remarks
            or general.open_ended
            or unread
        )
        remarks = [remark for remark in reading.remarks if remark in _OF_THE_QUESTION]
        return render(
            replace(told, remarks=["documents_rest"] * bool(more) + remarks, unread=unread), self.knowledge
        )


def nothing_of(task: Task) -> Task:
    """A task in the same language, with no plant."""
    empty = {"source": OwnInput(), "reference": Reference(components=()), "facts": {}, "withheld": ()}
    return task.model_copy(update=empty)


def _redacted(task: Task) -> Task:
    """It names each unit that the documents list, whatever became of it. A stated fact keeps only its key."""
    components = {component.id: component for component in task.reference.components}
    if isinstance(task.source, Description):
        listed = {
            item.id: ExpectedComponent(
                id=item.id, kind=kind_of(item.role), label=item.name, role=item.role, line=item.line
            )
            for item in task.source.items
        }
        components = listed | components
    bare = [
        component.model_copy(update={"values": {}, "label": _bare_label(component, task)})
        for component in components.values()
    ]
    keys = [*task.facts, *(medium.fact for medium in table().media.values())]
    keys += [f"{component.id}.{name}" for component in components.values() for name in component.values]
    facts = dict.fromkeys(key for key in keys if not key.endswith(".source")) | facts_to_give(task)
    facts |= {
        key: value for key, value in task.facts.items() if key.replace(".routes", ".state") in task.withheld
    }
    return task.model_copy(update={"reference": Reference(components=tuple(bare)), "facts": facts})


def _bare_label(component: ExpectedComponent, task: Task) -> str:
    """ "Decanter S1" and "Tank 2400" would tell a stated value, and "Agitator in F1" a route."""
    others = {other.id for other in task.reference.components} - {component.id, component.owner}
    names_another = not others.isdisjoint(re.findall(r"\w*\d\w*", component.label))
    names_a_type = any(term[:2] == ("weak", "type") for term in label_terms(component.label))
    if component.role and (names_another or names_a_type):
        name = table().roles[component.role].name[task.language]
        return f"{name[0].upper()}{name[1:]} {component.id}"
    shown = [
        quantity.show(value, "en")
        for name, quantity in table().kinds[component.kind].quantities.items()
        if isinstance(value := task.facts.get(f"{component.id}.{name}"), float)
    ]
    return without_figures(component, {text.split()[0] for text in shown})


def _derived(task: Task, facts: dict[str, Scalar]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The values that follow from withheld figures, each with those figures."""
    for component in task.reference.components:
        for name, value in component.values.items():
            key = f"{component.id}.{name}"
            behind = tuple(other for other in _inputs(key) if other in facts)
            if value.withheld and behind and key not in facts:
                yield key, behind
    if (cascade := table().media["liquid"].fact) in facts:
        yield from ((key, (cascade,)) for key in task.facts if key.endswith(".source") and key not in facts)


def gaps_of(task: Task) -> Iterator[str]:
    """Keys that neither the documents nor the oracle have, so that "see the documents" would mislead."""
    for component in task.reference.components:
        for name, value in component.values.items():
            key = f"{component.id}.{name}"
            if value.withheld:
                yield key
            if key in task.withheld and task.conventions != "upstream":
                yield from (other for other in _inputs(key) if other not in task.facts)


def _inputs(key: str) -> list[str]:
    id, _, name = key.rpartition(".")
    return list(dict.fromkeys(f"{id}.{other}" for way in DERIVATIONS.get(name, {}) for other in way))
