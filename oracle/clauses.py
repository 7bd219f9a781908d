"""A question as clauses, each with what it asks for and of which units.

A clause takes what it lacks from its neighbours: "the temperature and gas space of F1 and N1" asks four things.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from biogasbench.oracle.knowledge import TANK, Knowledge
from biogasbench.oracle.lexicon import Term, vocabulary
from biogasbench.oracle.mentions import Mention, is_tank, mentions_in, resolve
from biogasbench.oracle.sentences import Sentence, has, phrases, sentences, split_field, values

MEDIA = {"liquid": "liquid", "gas": "gas", "raw": "gas", "th": "heat", "power": "power"}


@dataclass(eq=False)
class Clause:
    terms: list[Term]
    sentence: Sentence
    mentions: list[Mention]
    excepted: bool = False
    head: str | None = None
    """A head of the vocabulary, ".name" for a quantity by its key, "feed", "exists" or "key"."""
    mod: str | None = None
    place: int = 0
    """Where the head stands."""
    lenders: list["Clause"] = field(default_factory=list)
    """Where to look for units if it names none, the likeliest first."""


def entry(mod: str | None, head: str) -> dict[str, str] | None:
    name = f"{mod} {head}" if mod else head
    return vocabulary().quantities.get(vocabulary().same.get(name, name))


def parse(question: str, knowledge: Knowledge) -> list[Clause]:
    field_text, text = split_field(question)
    clauses: list[Clause] = []
    for sentence in sentences(knowledge.read(field_text), knowledge.read(text)):
        if sentence.aside:
            told = Sentence(
                [*sentence.aside, Term("known")] if has(sentence.aside, "known") else sentence.aside
            )
            clauses += _clauses(told, clauses, knowledge)
        clauses += _clauses(sentence, clauses, knowledge)
    return clauses


def _clauses(sentence: Sentence, earlier: list[Clause], knowledge: Knowledge) -> list[Clause]:
    own = [
        Clause(terms, sentence, mentions_in(terms, knowledge), excepted)
        for terms, excepted in phrases(sentence)
        if terms
    ]
    told = [c for c in earlier if c.head and (c.sentence.is_field or c.sentence.asks)]
    for clause in own:
        _find_head(clause, in_field=any(c.sentence.is_field for c in told))
        _drop_soft(clause, own, knowledge)
    if not any(clause.head for clause in own):
        for clause in own:
            _guess_head(clause, hints=not told)
    for clause in own:
        _share_noun(clause, own, earlier, knowledge)
    for clause in own:
        _share_head(clause, own, earlier)
    for clause in own:
        _find_lenders(clause, own, earlier)
    return own + list(_repeated(own, earlier))


def _find_head(clause: Clause, in_field: bool) -> None:
    terms = clause.terms
    strong = [i for i, term in enumerate(terms) if term.tag == "head"]
    weak = [i for i, term in enumerate(terms) if term.tag == "weak"]
    if has(terms, "unknown", "substrate") or in_field:  # "How high is the chloride load?"
        weak = [i for i in weak if terms[i].value not in ("size", "height")]
    fed = has(terms, "substrate", "feed") and not any(m.kind not in (TANK, None) for m in clause.mentions)
    if strong:  # of heads side by side one is meant; a later one only explains
        run = takewhile(lambda t: t.tag in ("head", "mod", "plain", "weak"), terms[strong[0] :])
        strong = [i for i, _ in enumerate(run, strong[0]) if i in strong]
    amounts = ("volume", "type", "throughput", "capacity", "share")
    if has(terms, "key"):
        clause.head = "key"
    elif (
        fed
        and (has(terms, "daily") or not clause.mentions)
        and all(terms[i].value in amounts for i in strong)
    ):
        clause.head = "feed"
    elif strong or (weak and not _is_about_flow(clause, weak)):
        order = vocabulary().precedence
        clause.place = min(
            strong or weak, key=lambda i: order.index(v) if (v := terms[i].value) in order else -1
        )
        clause.head = terms[clause.place].value
    elif has(terms, "verb", "feed", "substrate"):
        clause.head = "feed" if fed else "flow"
    if clause.head:
        clause.mod = _mod(clause, clause.head)


def _is_about_flow(clause: Clause, weak: list[int]) -> bool:
    """ "Which tank feeds the screw press?" asks for no type; "How much methane gets lost?" for no route."""
    words = [clause.terms[i] for i in weak]
    how_much = any(term.text.lower() in ("much", "viel", "wieviel") for term in clause.terms)
    named_only = all(t.value in ("type", "capacity", "heated") for t in words)
    return has(clause.terms, "verb", "feed") and named_only and not how_much


def _mod(clause: Clause, head: str) -> str | None:
    """The nearest qualifier that goes with the head; of two as near, the one before it."""
    mods = [
        (abs(place - clause.place + 0.25), term.value)
        for place, term in enumerate(clause.terms)
        if term.tag == "mod"
        and (term.value in MEDIA if head == "flow" else entry(term.value, head) is not None)
    ]
    return min(mods, default=(0, None))[1]


def _guess_head(clause: Clause, hints: bool) -> None:
    """For a sentence that names no quantity: "Is 40 °C right?", "Is there a boiler?", "Which separator?"."""
    terms, named = clause.terms, [m for m in clause.mentions if m.kind]
    places = [i for i, term in enumerate(terms) if term.tag == "hint"]
    kinds = {mention.kind for mention in named}
    medium = next((mod for mod in values(terms, "mod") if mod in MEDIA), None)
    if has(terms, "vague"):
        return
    if places and hints and not has(terms, "exists"):
        clause.place, clause.head = places[0], terms[places[0]].value
    elif has(terms, "which") and len(kinds) == 1 and kinds < {"Separator", "Pump", "Mixer"}:
        clause.head = "type"
    elif has(terms, "which", "onward") and len(named) + bool(medium) > 1:
        clause.head = "flow"
    elif has(clause.sentence.terms, "exists") and (named or has(terms, "stray", "thing")):
        clause.head = "exists"
    elif len(named) + bool(medium) > 1 and not has(terms, "unknown") and (medium or not has(terms, "have")):
        clause.head = "exists" if "BiogasUpgrading" in kinds and len(named) == 1 else "flow"
    elif kinds - {TANK} or (named and has(terms, "have") and not has(terms, "ask", "unknown")):
        clause.head = None if has(terms, "unknown", "ask") or not clause.sentence.asks else "exists"
    if clause.head:
        clause.mod = _mod(clause, clause.head)


def _drop_soft(clause: Clause, own: Sequence[Clause], knowledge: Knowledge) -> None:
    """ "Motor" is no CHP unit beside an agitator, and the "storage" of a fermenter holds gas."""
    firm = [m for m in clause.mentions if m.noun.tag != "soft" and m.kind]
    elsewhere = {m.kind for c in own for m in c.mentions if m.noun.tag != "soft" and not is_tank(m)}
    for mention in [m for m in clause.mentions if m.noun.tag == "soft"]:
        sized = is_tank(mention) and clause.head in ("volume", "capacity", "size")
        if sized and firm and is_tank(firm[0]) and not clause.mod:
            stores = all(unit.role == mention.role for unit in resolve(firm[0], TANK, knowledge))
            clause.mod = None if stores or firm[0].role == "tank" else "gas"
        beside = any(sized or not is_tank(other) for other in firm) and clause.head != "flow"
        if beside or mention.kind in elsewhere or (mention.kind == "CHP" and "Mixer" in elsewhere):
            clause.mentions.remove(mention)


def _around(clause: Clause, own: Sequence[Clause]) -> tuple[list[Clause], list[Clause]]:
    """The clauses before and after, the nearest first."""
    index = next(i for i, other in enumerate(own) if other is clause)
    return [c for c in own[:index][::-1] if not c.excepted], [c for c in own[index + 1 :] if not c.excepted]


def _share_noun(
    clause: Clause, own: Sequence[Clause], earlier: Sequence[Clause], knowledge: Knowledge
) -> None:
    """Completes "the first and second engine", and "the fermenter" after a sentence on F2."""
    before, after = _around(clause, own)
    for index, mention in enumerate(clause.mentions):
        if (
            mention.noun.tag == "noun"
            and not mention.vague
            and (not clause.head or mention.noun.text.islower())
        ):
            order = before + after if has(mention.selectors, "number", "line") else after[:1] + before
            lender = next((m for c in order for m in c.mentions if m.role), None)
            if lender and (not clause.head or not has(mention.selectors, "line")):
                clause.mentions[index] = replace(mention, noun=lender.noun, kind=lender.kind)
        elif mention.role and mention.vague and not mention.plural and not has(mention.selectors, "other"):
            near = [c for c in earlier if not has(c.sentence.terms, "known")]
            near += before if mention.role == "tank" else []
            last = next((c.sentence for c in reversed(near) if c.mentions), None)
            named = [m for c in near if c.sentence is last for m in c.mentions if m.role != "tank"]
            focus = {unit for m in named for unit in resolve(m, mention.kind or TANK, knowledge)}
            mention.among = [unit for unit in resolve(mention, TANK, knowledge) if unit in focus]


def _head_first(clause: Clause) -> bool:
    return not clause.mentions or clause.place <= clause.mentions[0].place


def _share_head(clause: Clause, own: Sequence[Clause], earlier: Sequence[Clause]) -> None:
    if clause.head:
        fields = [c for c in earlier if c.sentence.is_field and c.head]
        same = [
            c for c in fields if c.head == clause.head or (c.head or "")[0] == "." and clause.head != "flow"
        ]
        if len(fields) == len(same) == 1 and not clause.mod and _narrows(same[0], clause):
            clause.head, clause.mod = same[0].head, same[0].mod
        return
    before, after = ([c for c in side if c.head] for side in _around(clause, own))
    bare = not has(clause.terms, "unknown", "vague", "exists", "have")
    if clause.mentions and has(clause.terms, "exists", "have") and not has(clause.terms, "hint", "unknown"):
        clause.head = "exists" if has(clause.terms, "exists") or not has(clause.terms, "ask") else None
    order = (
        before[:1] + after[:1]
        if before and _head_first(before[0]) and clause.mentions
        else after[:1] + before[:1]
    )
    for lender in order if bare and not clause.head else ():
        mod = _mod(clause, lender.head or "")
        if mod or clause.mentions or has(clause.terms, "thing"):
            clause.head, clause.mod, clause.place = (
                lender.head,
                mod or lender.mod,
                -1 if lender in before else 999,
            )
            hosted = [m for m in lender.mentions[:1] if not is_tank(m) and any(map(is_tank, lender.mentions))]
            if clause.mentions and all(map(is_tank, clause.mentions)):  # "the agitators in F1 and F2"
                clause.mentions = [replace(m, place=-1) for m in hosted] + clause.mentions
            return


def _narrows(in_field: Clause, clause: Clause) -> bool:
    """After the field "M1.eta_el", "the efficiency" is the electrical one."""
    head, name = clause.head or "", (in_field.head or "")[1:]
    entries = [entry(mod, head) or {} for mod in (None, "gas", "th", "set", "fuel")]
    return in_field.head == head or any(
        name in names.strip("()").split() for e in entries for names in e.values()
    )


def _find_lenders(clause: Clause, own: Sequence[Clause], earlier: Sequence[Clause]) -> None:
    before, after = ([c for c in side if c.mentions] for side in _around(clause, own))
    refers = has(clause.terms, "pronoun")
    forward = after and _head_first(after[0]) and not (refers and before) and not has(after[0].terms, "ask")
    clause.lenders = after + before if forward or not before else before + after
    context = [c for c in reversed(earlier) if c.mentions and not c.excepted]
    if context and (has(clause.sentence.terms, "pronoun") or not has(context[0].sentence.terms, "known")):
        clause.lenders += [c for c in context if c.sentence is context[0].sentence]


def _repeated(own: Sequence[Clause], earlier: Sequence[Clause]) -> Iterator[Clause]:
    """ "And N1?" asks of N1 what the sentence before it asked."""
    last = next((c.sentence for c in reversed(earlier) if c.head), None)
    if not any(clause.head for clause in own) and not has(
        own[0].sentence.terms if own else (), "unknown", "vague"
    ):
        for lender in (c for c in earlier if c.sentence is last and c.head and c.head != "exists"):
            for clause in own:
                if mod := _mod(clause, lender.head or "") or clause.mentions:
                    yield replace(clause, head=lender.head, mod=mod if isinstance(mod, str) else lender.mod)
