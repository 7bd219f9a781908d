"""What a clause asks for: its head, such as "efficiency", and the head's qualifier, such as "thermal"."""

from dataclasses import dataclass, field
from itertools import takewhile

from biogasbench.oracle.knowledge import TANK
from biogasbench.oracle.lexicon import Term, vocabulary
from biogasbench.oracle.mentions import Mention
from biogasbench.oracle.sentences import Sentence, has, values

MEDIA = {"liquid": "liquid", "gas": "gas", "th": "heat", "power": "power"}
"""The connection type that each qualifier of the head "flow" stands for."""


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
    """Where the head stands among the terms."""
    group: list["Clause"] = field(default_factory=list, repr=False)
    """The clauses that list units under one head, as in "of F1, F2 and N1"."""
    lenders: list["Clause"] = field(default_factory=list, repr=False)
    """Where to look for units if it names none, the likeliest first."""

    def has(self, *tags: str) -> bool:
        return has(self.terms, *tags)

    @property
    def kinds(self) -> set[str]:
        return {mention.kind for mention in self.mentions if mention.kind}


def entry(mod: str | None, head: str) -> dict[str, str] | None:
    name = f"{mod} {head}" if mod else head
    return vocabulary().quantities.get(vocabulary().same.get(name, name))


def qualifier(clause: Clause, head: str) -> str | None:
    """The nearest one that goes with the head; of two as near, the one before it."""
    fitting = [
        (abs(place - clause.place + 0.25), term.value)
        for place, term in enumerate(clause.terms)
        if term.tag == "mod" and (term.value in MEDIA if head in ("flow", "feed") else entry(term.value, head) is not None)
    ]
    return min(fitting, default=(0, None))[1]


def find_head(clause: Clause, follows_up: bool) -> None:
    """`follows_up`: a quantity has been asked for already, so "how large is it?" names no new one."""
    terms = clause.terms
    strong = _places(clause, "head")
    if strong:  # Of heads side by side one is meant; a later one only explains.
        run = len(list(takewhile(lambda term: term.tag in ("head", "mod", "plain", "weak"), terms[strong[0] :])))
        strong = [place for place in strong if place < strong[0] + run]
    places = strong or _weak_heads(clause, follows_up)
    fed = clause.has("substrate", "feed") and clause.kinds <= {TANK, "Feeder", "SubstrateStorage"}
    of_feed = all(terms[place].value in ("volume", "type", "throughput", "capacity", "share") for place in places)
    if clause.has("key"):
        clause.head = "key"
    elif fed and of_feed and (clause.has("daily", "feed") or not clause.kinds) and "gas" not in values(terms, "mod"):
        clause.head = "feed"
    elif places:
        order = vocabulary().precedence
        clause.place = min(places, key=lambda i: order.index(terms[i].value) if terms[i].value in order else -1)
        clause.head = terms[clause.place].value
    elif clause.has("much") and not (fed and clause.has("verb", "feed", "make")):
        clause.head = "output" if clause.has("verb", "make") else "amount"
    elif clause.has("verb", "feed", "substrate"):
        clause.head = "feed" if fed else "flow"
    clause.mod = qualifier(clause, clause.head) if clause.head else None


def _places(clause: Clause, tag: str) -> list[int]:
    return [place for place, term in enumerate(clause.terms) if term.tag == tag]


def _weak_heads(clause: Clause, follows_up: bool) -> list[int]:
    terms = clause.terms
    ignored = set()
    if clause.has("unknown", "substrate") or (follows_up and not clause.has("mod")):
        ignored |= {"size", "height"}  # "How high is the chloride load?"
    if clause.has("verb", "feed") and not clause.has("much"):
        ignored |= {"type", "capacity", "fill"}  # "Which tank feeds the screw press?"
    weak = [place for place in _places(clause, "weak") if terms[place].value not in ignored]
    if clause.has("vague") and not clause.has("mod"):
        return []
    if weak or not clause.has("verb", "much") or (follows_up and not clause.has("much")):
        return weak
    # "Does it deliver 500 kW?" asks for no route, and "Does the 500 kW engine get gas?" for no power.
    chosen = {term for mention in clause.mentions for term in mention.selectors}
    return [place for place in _places(clause, "hint") if terms[place - 1] not in chosen]


def guess_head(clause: Clause, follows_up: bool) -> None:
    """For a sentence that names no quantity: "Is 40 °C right?", "Is there a boiler?", "Which separator?"."""
    hints, kinds = _places(clause, "hint"), clause.kinds
    media = set(values(clause.terms, "mod")) & MEDIA.keys()
    related = sum(bool(mention.kind) for mention in clause.mentions) + bool(media) > 1
    if clause.has("vague"):
        return
    if hints and not clause.has("exists"):
        clause.place, clause.head = hints[0], None if follows_up else clause.terms[hints[0]].value
    elif clause.has("which") and kinds in ({"Separator"}, {"Pump"}, {"Mixer"}) and not clause.has("unknown"):
        clause.head = "type"
    elif kinds == {"Boiler"} and media == {"gas"} and not clause.has("exists", "make"):
        clause.head = "type"
    elif related and clause.has("which", "onward", "from"):
        clause.head = "flow"
    elif has(clause.sentence.terms, "exists") and (kinds or clause.has("stray", "thing")):
        clause.head = "exists"
    elif related and not clause.has("unknown", "make", "have") and kinds != {"BiogasUpgrading"}:
        clause.head = "flow"
    elif kinds and clause.sentence.mood == "asks" and not follows_up and not clause.has("ask"):
        yes_or_no = clause.has("have") or (TANK not in kinds and len(clause.terms) > 2)
        unsure = clause.has("unknown") and not any(mention.indefinite for mention in clause.mentions)
        clause.head = "exists" if yes_or_no and not unsure else None
    clause.mod = qualifier(clause, clause.head) if clause.head else None
