"""The default oracle: deterministic, offline and free."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from biogasbench.oracle.answers import Reading, refusal, render
from biogasbench.oracle.clauses import MEDIA, Clause, entry, parse
from biogasbench.oracle.knowledge import TANK, Knowledge, Unit, names_in
from biogasbench.oracle.lexicon import vocabulary
from biogasbench.oracle.mentions import Mention, is_tank, narrow, resolve
from biogasbench.oracle.protocol import Answer
from biogasbench.oracle.sentences import has
from biogasbench.tasks.kinds import table
from biogasbench.tasks.task import Task

ORACLE_VERSION = 1
"""Raise it when a question may get other facts than before."""

_MEDIUM_OF_KIND = {"Mixer": "power", "HeatingSystem": "heat"}
_MEDIUM_OF_KIND |= dict.fromkeys(("CHP", "BiogasUpgrading", "GasStorage", "Flare", "Boiler"), "gas")
_MEDIUM_OF_KIND |= dict.fromkeys(("Separator", "Pump", TANK), "liquid")


class RuleOracle:
    def __init__(self, task: Task) -> None:
        self._knowledge = Knowledge(task)

    def ask(self, question: str) -> Answer:
        knowledge = self._knowledge
        if refused := refusal(question, knowledge):
            return refused
        if (key := question.strip(" \t\n?`'\"")) in knowledge.task.facts:
            return render(Reading(keys=[key]), knowledge)
        clauses = parse(question, knowledge)
        asked = [clause for clause in clauses if clause.sentence.asks]
        if not any(clause.head or has(clause.terms, "vague") for clause in asked):
            known = [clause for clause in clauses if has(clause.sentence.terms, "known")]
            asked += [clause for clause in clauses if clause not in known] or known
        reader = _Reader(knowledge, clauses)
        for clause in asked:
            if not clause.excepted:
                reader.read(clause)
        return render(reader.reading, knowledge)


class _Reader:
    """Turns the clauses of one question into keys."""

    def __init__(self, knowledge: Knowledge, clauses: Sequence[Clause]) -> None:
        self.knowledge, self.clauses, self.reading = knowledge, clauses, Reading()
        self.facts = knowledge.task.facts

    def read(self, clause: Clause) -> None:
        if clause.head is None:
            self._note_unread(clause)
        elif clause.head == "key":
            self.reading.keys += [term.value for term in clause.terms if term.tag == "key"]
        elif self._is_foreign(clause):
            self.reading.remarks.append("not_modelled" if clause.head == "exists" else "not_held")
        elif clause.head == "exists":
            self._existence(clause)
        elif clause.head in ("flow", "feed") or (clause.head == "heated" and self._asks_who_heats(clause)):
            self._routes(clause)
        else:
            self._quantity(replace(clause, head="temperature") if clause.head == "heated" else clause)

    def _note_unread(self, clause: Clause) -> None:
        siblings = [other for other in self.clauses if other.sentence is clause.sentence and other.head]
        if has(clause.terms, "thing"):
            self.reading.remarks.append("not_held")
        elif has(clause.terms, "unknown") and (not siblings or has(clause.terms, "ask")):
            self.reading.unread += [term.text for term in clause.terms if term.tag == "unknown"]
        elif not siblings and (clause.mentions or has(clause.terms, "vague")):
            self.reading.vague = True

    def _is_foreign(self, clause: Clause) -> bool:
        names = {term for mention in clause.mentions for term in mention.selectors}
        if clause.head == "foreign" or any(t.tag == "thing" and t not in names for t in clause.terms):
            return True
        if clause.mentions or clause.head in ("flow", "feed") or any(c.mentions for c in clause.lenders):
            return False
        # With no unit named, "the temperature of the sauna" must not become that of every tank.
        after = clause.terms[clause.place + 1 : clause.place + 4]
        of_unknown = [t.tag for t in after] == ["article", "article", "unknown"] or (
            [t.tag for t in after[:2]] == ["article", "unknown"] and after[1].text[0].isupper()
        )
        return of_unknown or has(clause.terms, "ambient", "substrate")

    def _asks_who_heats(self, clause: Clause) -> bool:
        sentence = [other.head for other in self.clauses if other.sentence is clause.sentence]
        several = has(clause.terms, "which") or not all(map(is_tank, clause.mentions))
        return not has(clause.terms, "hint") and (
            several or ("heat_routing" in self.facts and "temperature" not in sentence)
        )

    def _existence(self, clause: Clause) -> None:
        mentions = [m for m in clause.mentions if not is_tank(m)] or clause.mentions
        for mention in mentions:
            role = "fermenter" if mention.role == "digester" else mention.role
            if mention.noun.tag == "id":
                unit = self.knowledge.units[mention.noun.value]
                key = f"{unit.id}.exists"
                by_role = self.knowledge.existence.get(unit.role, key)
                held = key not in self.facts and by_role in self.facts and unit.status == "ordered"
                self.reading.keys.append(by_role if held else key)
            elif role in self.knowledge.existence:
                self.reading.keys.append(self.knowledge.existence[role])
            elif mention.kind or mention.noun.tag == "stray":
                units = resolve(mention, TANK, self.knowledge)
                self.reading.keys += [f"{unit.id}.exists" for unit in units]
                self.reading.remarks += [] if units else ["no_such"]
        hosted = {"Mixer": "power", "HeatingSystem": "heat"}.get(mentions[0].kind or "") if mentions else None
        if hosted and any(map(is_tank, clause.mentions)):  # "Has N1 an agitator?"
            self.reading.keys.append(table().media[hosted].fact)

    def _routes(self, clause: Clause) -> None:
        same = [c for c in self.clauses if c.sentence is clause.sentence and c.head in (None, "flow", "feed")]
        mentions = [m for m in clause.mentions if m.kind] or [
            m for c in clause.lenders for m in c.mentions if m.kind
        ]
        everyone = [m for c in same for m in c.mentions if m.kind]
        if clause.head == "feed" and self._is_feed(clause, mentions):
            self.reading.keys.append("substrate_feed")
            return
        medium = "heat" if clause.head == "heated" else MEDIA.get(clause.mod or "")
        if medium is None and not has(clause.terms, "substrate"):
            stated = [MEDIA[c.mod] for c in same if c.mod in MEDIA and c.mod]
            kinds = {m.kind for m in mentions} - {TANK} or (
                not stated and {m.kind for m in everyone + mentions}
            )
            medium = next((m for kind, m in _MEDIUM_OF_KIND.items() if kind in (kinds or ())), None)
            medium = medium or next(iter(stated), None)
            if medium is None:
                general = has(clause.terms, "head") and not has(clause.terms, "onward")
                media = [m for m in table().media if self.knowledge.routes[m]] if general else ["liquid"]
                named = general or has(clause.terms, "onward")
                self.reading.keys += [table().media[medium].fact for medium in media if named]
                return
        separators = [m for m in mentions if m.kind == "Separator"] or [
            m for m in everyone if m.kind == "Separator"
        ]
        if medium in (None, "liquid") and separators and not self._leaves(clause, separators[0]):
            units = [unit for mention in separators for unit in self._units(mention, clause, "Separator")]
            keys = [f"{unit.id}.source" for unit in units]
            self.reading.keys += [key if key in self.facts else "digestate_cascade" for key in keys]
        else:
            self.reading.keys.append(table().media[medium or "liquid"].fact)

    def _is_feed(self, clause: Clause, mentions: Sequence[Mention]) -> bool:
        """What enters the plant, rather than what one tank passes to the next."""
        if has(clause.terms, "daily"):
            return True
        roles = [{unit.role for unit in resolve(m, TANK, self.knowledge)} for m in mentions]
        first_stage = all(role <= {"fermenter", "hydrolysis"} for role in roles)
        if has(clause.terms, "onward") or clause.mod in ("gas", "th", "raw"):
            return False
        if has(clause.terms, "substrate"):
            return first_stage or len(clause.mentions) < 2
        return first_stage and len(clause.mentions) < 2 and not has(clause.terms, "verb")

    def _leaves(self, clause: Clause, separator: Mention) -> bool:
        """Whether the question is on more than what enters the separator."""
        words = [term for term in clause.terms if term.tag not in ("article", "filler", "mod")]
        place = words.index(separator.noun) if separator.noun in words else 0
        before = words[max(0, place - 2) : place]
        before = [term for term in before if term.tag != "unit"][-1:]
        after = any(
            t.tag in ("from", "onward") and t.text.lower() not in ("through", "durch") for t in before
        )
        whole = has(clause.terms, "head") and has(clause.terms, "onward")
        onward = has(words[place:], "onward") or (has(words[:1], "verb") and has(words[1:2], "onward"))
        return (
            after
            or whole
            or has(clause.terms, "outflow")
            or (onward and not any(map(is_tank, clause.mentions)))
        )

    def _quantity(self, clause: Clause) -> None:
        head = clause.head or ""
        if head.startswith("."):
            holders = (unit for unit in self.knowledge.running if f"{unit.id}{head}" in self.facts)
            kinds = {unit.kind: head[1:] for unit in holders}
        else:
            kinds = entry(clause.mod, head) or {}
        targets = list(self._targets(clause, kinds))
        held = [(unit, self._keys(unit, names)) for unit, names in targets]
        self.reading.keys += [key for _, keys in held for key in keys]
        named = any(not m.vague for m in clause.mentions) or not any(keys for _, keys in held)
        self.reading.lacking += [
            (unit, names[:1])
            for (unit, names), (_, keys) in zip(targets, held, strict=True)
            if not keys and named
        ]
        if not targets and not self.reading.keys and not self.reading.remarks:
            self.reading.remarks.append("not_held")

    def _keys(self, unit: Unit, names: Sequence[str]) -> list[str]:
        ways = ([f"{unit.id}.{way}" for way in (name, *vocabulary().instead.get(name, ()))] for name in names)
        if "V_gas" in names:
            ways = (way + [f"{unit.id}_storage.capacity_m3"] for way in ways)
        return [key for keys in ways if (key := next((key for key in keys if key in self.facts), None))]

    def _targets(self, clause: Clause, kinds: dict[str, str]) -> Iterator[tuple[Unit, list[str]]]:
        """Each unit that is meant, with the names of the quantities asked of it."""
        sources = [clause] if clause.mentions else self._lenders(clause, kinds)
        for source in sources:
            yield from self._named(source, clause, kinds)
        if not sources:
            left_out = self._left_out(clause, other=False)
            for kind in self._default_kinds(kinds):
                units = [u for u in self.knowledge.running if u.kind == kind and u not in left_out]
                yield from ((unit, names_in(kinds[kind])) for unit in units)

    def _default_kinds(self, kinds: dict[str, str]) -> list[str]:
        present = {unit.kind for unit in self.knowledge.running}
        usual = [kind for kind, names in kinds.items() if names[0] != "(" and kind in present]
        return usual or [kind for kind in kinds if kind == TANK and kinds[kind] == "(T_ad)"]

    def _lenders(self, clause: Clause, kinds: dict[str, str]) -> list[Clause]:
        """The nearest clause whose units can have the quantity, and those that continue its list."""
        hosted = {TANK} if kinds.keys() & {"HeatingSystem"} else set()
        fitting = [c for c in clause.lenders if any(m.kind in {*kinds, *hosted, None} for m in c.mentions)]
        near = [c for c in clause.lenders[:1] if c.sentence is clause.sentence and c.head is None]
        first = next(iter(fitting + near + clause.lenders[:1] * has(clause.terms, "pronoun")), None)
        if first is None:
            return []
        if first.sentence is not clause.sentence:
            return [c for c in fitting if c.sentence is first.sentence] or [first]
        start = self.clauses.index(first)
        group = [first]
        for step in (1, -1):
            index = start + step
            while 0 <= index < len(self.clauses) and (other := self.clauses[index]) in fitting:
                if (
                    other.head
                    and other.place != (-1 if step == 1 else 999)
                    and group[-1].place not in (-1, 999)
                ):
                    break
                group.append(other)
                index += step
        return group

    def _named(
        self, source: Clause, clause: Clause, kinds: dict[str, str]
    ) -> Iterator[tuple[Unit, list[str]]]:
        mentions = source.mentions
        tanks = [m for m in mentions if is_tank(m)]
        others = [m for m in mentions if m.kind and not is_tank(m)]
        if others and others[0].role == "gas_holder" and self._is_roof(others[0], tanks, clause):
            kinds = entry("gas", clause.head or "") or {}
            others, tanks = (
                [],
                tanks or [replace(others[0], kind=TANK, noun=others[0].noun._replace(value="tank"))],
            )
        # "The temperature of the tank before the separator" is a tank's; "that of F1's agitator" is not.
        if others and not (
            tanks and TANK in kinds and tanks[0].place < others[0].place - 1 and others[0].kind not in kinds
        ):
            subjects = [m for m in others if m.kind == others[0].kind]
        else:
            subjects = tanks or mentions
            subjects = (
                subjects[:1]
                if subjects[0].vague and has(source.terms, "onward", "verb", "feed")
                else subjects
            )
        specific = [m for m in subjects if not m.vague]
        context = [
            u for m in mentions if m not in subjects and m.kind for u in resolve(m, TANK, self.knowledge)
        ]
        for subject in [m for m in subjects if not (specific and m.role == "tank" and m.vague)]:
            for kind in [subject.kind] if subject.kind else self._default_kinds(kinds) or [TANK]:
                for unit in self._hosted(self._units(subject, clause, kind, context), kinds):
                    yield unit, names_in(kinds.get(unit.kind, ""))

    def _is_roof(self, storage: Mention, tanks: Sequence[Mention], clause: Clause) -> bool:
        """Whether "gas storage" means the one on a tank, rather than a gas holder of its own."""
        central = any(term.value == "central" for term in storage.selectors)
        alone = not self.knowledge.of_role("gas_holder")
        return (
            not central
            and (bool(tanks) or alone)
            and clause.head in ("volume", "capacity", "size", "dimensions")
        )

    def _hosted(self, units: list[Unit], kinds: dict[str, str]) -> list[Unit]:
        """A tank's heat loss is that of its heating circuit."""
        if units and units[0].kind == TANK and TANK not in kinds and "HeatingSystem" in kinds:
            circuits = self.knowledge.of_role("heating")
            return [c for unit in units for c in self._near(circuits, [unit]) or [unit]]
        return units

    def _near(self, units: list[Unit], context: Sequence[Unit]) -> list[Unit]:
        """Those joined to the context; where the reference joins none to a tank, those named after it."""
        if joined := narrow(units, context):
            return joined
        if units and units[0].kind in ("Mixer", "HeatingSystem") and context[0].kind == TANK:
            loose = [unit for unit in units if not any(other.kind == TANK for _, other in unit.links)]
            return [u for u in loose if any(self.knowledge.is_named_after(u, tank) for tank in context)] or [
                u
                for u in loose
                if not any(self.knowledge.is_named_after(u, t) for t in self.knowledge.of_role("tank"))
            ]
        return units

    def _units(self, mention: Mention, clause: Clause, kind: str, context: Sequence[Unit] = ()) -> list[Unit]:
        units = resolve(mention, kind, self.knowledge)
        if context and mention.noun.tag != "id":
            units = self._near(units, context)
        if not units:
            self._note_absent(mention, kind)
        self.reading.keys += [f"{unit.id}.exists" for unit in units if unit.status != "ordered"]
        left_out = (
            self._left_out(clause, has(mention.selectors, "other")) if mention.noun.tag != "id" else set()
        )
        return [unit for unit in units if unit.status == "ordered" and unit not in left_out]

    def _note_absent(self, mention: Mention, kind: str) -> None:
        role = "fermenter" if mention.role == "digester" else mention.role
        if role in self.knowledge.existence and not self.knowledge.of_role(role):
            self.reading.keys.append(self.knowledge.existence[role])
        else:
            self.reading.remarks.append("no_such")
            self.reading.offered += [unit for unit in self.knowledge.running if unit.kind == kind]

    def _left_out(self, clause: Clause, other: bool) -> set[Unit]:
        """The units that the sentence excepts and, for "the others", those named before."""
        sources = [
            c
            for c in self.clauses
            if c.excepted and c.sentence is clause.sentence and not has(c.terms, "head")
        ]
        sources += self.clauses[: self.clauses.index(clause)] if other and clause in self.clauses else []
        named = [m for c in sources for m in c.mentions if m.role != "tank" or not m.vague]
        return {unit for m in named for unit in resolve(m, TANK, self.knowledge)}
