"""The build of a question: which words ask for something, and which only give context or a reason."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from biogasbench.oracle.lexicon import Term, has, values
from biogasbench.oracle.tags import CONTENT, NOUNS, SELECTORS, TOPICS, Tag

_RANGE = re.compile(
    r"(?<![\w.,])(?<!from )([A-Za-z_]*)(\d)(?: ?(?:[-–…]|to|bis|through|\.\.\.?) ?\1|[-–])(\d)(?![.,]?\d)"
)
_FIELD = re.compile(r"\s*((?:[^\s:?]+ ){0,3}[^\s:?]+|[^:?]*\w[._]\w[^\s:?]*) ?:\s+(.*)", re.DOTALL)
_ADJECTIVE = re.compile(
    r"(al|ed|ing|ive|ic|ly|[ae]nt|ate|ble|um|ar|ous|ary|est|(lich|ig|isch|t|en|ll)e[mnrs]?)$"
)


def split_field(question: str) -> tuple[str, str]:
    """The field, if any, and the question, each with ranges such as "F1 to F3" written out."""
    question = _RANGE.sub(
        lambda m: ", ".join(f"{m[1]}{n}" for n in range(int(m[2]), int(m[3]) + 1)) or m[0], question
    )
    match = _FIELD.fullmatch(question)
    return (match[1], match[2]) if match else ("", question)


class Mood(Enum):
    """In the order in which sentences are taken for the question. Each may tell which unit is meant."""

    ASKS = auto()
    SAYS = auto()
    KNOWN = auto()
    REASON = auto()


@dataclass(eq=False)
class Sentence:
    terms: list[Term]
    mood: Mood
    is_field: bool = False


def sentences(field: list[Term], terms: Sequence[Term]) -> list[Sentence]:
    pinned = has(field, "key") or (has(field, "id") and has(field, "head", "weak"))
    found = [Sentence(_qualified(field), Mood.ASKS if pinned else Mood.SAYS, is_field=True)] if field else []
    for part in _split(terms, "stop", "query"):
        *context, sentence = _sentence(part)
        if found and found[-1].mood is Mood.SAYS and _refers_back(sentence):
            found[-1].mood = Mood.ASKS
        found += [other for other in (*context, sentence) if has(other.terms, *CONTENT)]
    return found


def _refers_back(sentence: Sentence) -> bool:
    """True of "Is that right?" and "How large is it?", which ask for what was said before."""
    named = [term for term in sentence.terms if term[:2] not in (("weak", "size"), ("weak", "height"))]
    return sentence.mood is Mood.ASKS and not has(named, *TOPICS, *NOUNS, "vague", "thing")


def _split(terms: Sequence[Term], *tags: Tag) -> Iterator[list[Term]]:
    """Each part keeps the term that ends it."""
    part: list[Term] = []
    depth = 0
    for term in terms:
        part.append(term)
        depth = max(0, depth + (term.tag == "open") - (term.tag == "close"))
        if term.tag in tags and not depth:
            yield part
            part = []
    if part:
        yield part


def _sentence(terms: list[Term]) -> list[Sentence]:
    """The sentence itself comes last, after the reasons and the known things taken out of it."""
    parts = list(_split(_without_asides(terms), "comma")) or [[]]
    reasons = _take_reasons(parts)
    telling = [has(part, "known") and not has(part, "not", "missing") for part in parts]
    asking = [
        has(part, "ask", "missing", "known") and not tells for part, tells in zip(parts, telling, strict=True)
    ]
    asking[-1] |= has(terms, "query")
    told = _take_told(parts, telling, asking)
    rest = _qualified(_without_stated([term for part in parts for term in part]))
    only_tells = any(telling) and not any(asking)
    if has(terms, "query") or (has(rest, "ask") and not only_tells):
        mood = Mood.ASKS
    else:
        mood = Mood.KNOWN if only_tells else Mood.SAYS
    # In "F1's height is given, but not its fill level" what is known names the unit, as a reason would.
    told_mood = Mood.KNOWN if has(rest, *NOUNS) else Mood.REASON
    return [Sentence(reasons, Mood.REASON), Sentence(told, told_mood), Sentence(rest, mood)]


def _take_told(parts: list[list[Term]], telling: Sequence[bool], asking: Sequence[bool]) -> list[Term]:
    """Takes out the first run of parts that tells what is known, if something is left to ask about."""
    first = next((i for i in range(len(parts)) if telling[i] and not asking[i]), None)
    if first is None or not any(asking):
        return []
    start = first if any(asking[:first]) else 0
    end = next((i for i in range(first, len(parts)) if asking[i]), len(parts))
    if not any(has(part, *TOPICS, *NOUNS) for part in parts[:start] + parts[end:]):
        return []
    told = [term for part in parts[start:end] for term in part]
    del parts[start:end]
    return told


def _take_reasons(parts: list[list[Term]]) -> list[Term]:
    """A reason runs to the next comma or, where it opens the sentence, to the word that asks."""
    reasons = []
    for part in parts:
        start = next((i for i, term in enumerate(part) if term.tag == "reason"), len(part))
        opens = part is parts[0] and not has(part[:start], *TOPICS, "hint")
        end = next((i for i in range(start, len(part)) if opens and part[i].tag == "ask"), len(part))
        if start < end and not (opens and len(parts) == 1 and end == len(part)):
            reasons += part[start:end]
            part[start:end] = [Term("comma")]
    return reasons


def _without_asides(terms: list[Term]) -> list[Term]:
    """Parentheses stay where they narrow the question or are all of it, and go where they explain it."""
    spans: list[list[Term]] = [[]]
    depth = 0
    for term in terms:
        depth += term.tag == "open"
        if term.tag in ("open", "close") and depth == 1:
            spans.append([])
        elif term.tag not in ("open", "close"):
            spans[-1].append(term)
        depth = max(0, depth - (term.tag == "close"))
    outside = [term for span in spans[::2] for term in span]
    heads = set(values(outside, "head", "weak"))
    heads |= {"volume", "capacity", "power"} if heads & {"volume", "capacity", "size"} else set()
    narrowing = (*NOUNS, *SELECTORS, "mod", "and", "comma", "article", "except")

    def stays(span: list[Term]) -> bool:
        if not has(outside, *TOPICS) or (span and span[0].tag == "and" and has(span, "head")):
            return True
        return all(t.tag in narrowing or (t.tag in ("head", "weak") and t.value in heads) for t in span)

    return [term for index, span in enumerate(spans) if index % 2 == 0 or stays(span) for term in span]


def _without_stated(terms: list[Term]) -> list[Term]:
    """In "How full is F1 with its 6 m wall height?" the height is told, not asked."""
    core = [(i, t) for i, t in enumerate(terms) if t.tag not in ("article", "filler", "plain", "hint", "mod")]
    stated = {
        index
        for place, (index, term) in enumerate(core)
        if term.tag == "head"
        and term.value in ("diameter", "height", "length", "width", "power")
        and any(t.tag == "amount" for _, t in core[max(0, place - 1) : place + 2])
    }
    rest = [term for index, term in enumerate(terms) if index not in stated]
    return rest if has(rest, "head", "weak") and has(terms, "ask") else terms


def _qualified(terms: list[Term]) -> list[Term]:
    """An unknown noun before a quantity makes it another quantity, as in "bearing temperature"."""
    for index, (term, head) in enumerate(pairwise(terms)):
        if term.tag == "unknown" and head.tag == "head":
            english_noun = head.text.islower() and len(term.text) > 2 and not _ADJECTIVE.search(term.text)
            if term.value == "glued" or (
                english_noun and index and terms[index - 1].tag in ("article", *NOUNS)
            ):
                terms[index] = Term("thing", "", term.text)
    return terms


def stretches(sentence: Sentence) -> Iterator[tuple[list[Term], bool]]:
    """What stands between commas and conjunctions, each with whether it is an exception."""
    part: list[Term] = []
    excepted = False
    for index, term in enumerate(sentence.terms):
        if term.text == "but" and has(part, "all") and not has(sentence.terms[index:], "ask", "head"):
            term = Term("except")
        joins = term.tag == "and" and has(part, "between") and not has(part, "and")
        breaks = (
            term.tag in ("and", "comma", "except") and not joins and not _is_relative(sentence.terms, index)
        )
        # "Neben dem BHKW auch ein Kessel": an exception ends with its noun.
        goes_on = term.tag in (*NOUNS, *SELECTORS, "head", "weak") or term.text in ("of", "des", "der", "the")
        if breaks or (excepted and has(part, *NOUNS, "head") and not goes_on):
            if part:
                yield part, excepted
            excepted, part = term.tag == "except" or (excepted and term.tag == "and"), []
        if not breaks:
            excepted &= term.tag != "ask"
            part.append(term)
    if part:
        yield part, excepted


def _is_relative(terms: Sequence[Term], index: int) -> bool:
    """Whether the comma opens a clause such as ", der N2 beheizt", which only tells which unit is meant."""
    rest = next(_split(terms[index + 1 :], "comma", "and"), []) if terms[index].tag == "comma" else []
    return (
        len(rest) > 1
        and rest[0].text in ("der", "die", "das", "dem", "den", "which", "that")
        and has(terms[index - 1 : index], *NOUNS, "number")
        and not (has(rest, "head") or (rest[0].text == "which" and has(rest[1:2], *NOUNS)))
        and (has(rest, "verb", "feed") or "heated" in values(rest, "weak"))
    )
