"""The build of a question: which words ask for something, and which only give context or a reason."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from biogasbench.oracle.lexicon import Term, vocabulary

NOUNS = ("unit", "soft", "noun", "id", "stray")
SELECTORS = ("number", "ordinal", "count", "rank", "line", "trait", "all", "other")
TOPICS = ("head", "weak", "key", "verb", "feed", "substrate", "much")
_CONTENT = (*NOUNS, *SELECTORS, *TOPICS, "hint", "mod", "thing", "vague", "unknown")

_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6}
_SPELLED = {"one": 1, "eins": 1}
_RANGE = re.compile(
    r"(?<![\w.,])(?<!from )([A-Za-z_]*)(\d)(?: ?(?:[-–…]|to|bis|through|\.\.\.?) ?\1|[-–])(\d)(?![.,]?\d)"
)
_FIELD = re.compile(r"\s*((?:[^\s:?]+ ){0,3}[^\s:?]+|[^:?]*\w[._]\w[^\s:?]*) ?:\s+(.*)", re.DOTALL)
_ADJECTIVE = re.compile(
    r"(al|ed|ing|ive|ic|ly|[ae]nt|ate|ble|um|ar|ous|ary|est|(lich|ig|isch|t|en|ll)e[mnrs]?)$"
)


def has(terms: Iterable[Term], *tags: str) -> bool:
    return not {term.tag for term in terms}.isdisjoint(tags)


def values(terms: Iterable[Term], *tags: str) -> list[str]:
    return [term.value for term in terms if term.tag in tags]


def split_field(question: str) -> tuple[str, str]:
    """The field, if any, and the question, each with ranges such as "F1 to F3" written out."""
    question = _RANGE.sub(
        lambda m: ", ".join(f"{m[1]}{n}" for n in range(int(m[2]), int(m[3]) + 1)) or m[0], question
    )
    match = _FIELD.fullmatch(question)
    return (match[1], match[2]) if match else ("", question)


def settle(terms: Sequence[Term]) -> list[Term]:
    """Decides what hangs on its neighbours: the 2 of "fermenter 2", the B of "line B", the F of "F9"."""
    done: list[Term] = []
    for index, term in enumerate(terms):
        after = terms[index + 1] if index + 1 < len(terms) else Term("stop")
        before = [t for t in done[-3:] if t.tag != "article" or t.text.lower()[0] != "n"] or [Term("stop")]
        listed = (
            len(before) > 1 and before[-1].tag in ("and", "comma") and before[-2].tag in ("number", "line")
        )
        number = _number(term, after)
        if term.tag == "regime":
            done.append(_regime(term, terms[index + 1 : index + 5]))
        elif number and before[-1][:2] == ("line", ""):
            done[-1 if done[-1].tag == "line" else -2] = Term("line", str(number), term.text)
        elif term[:2] == ("line", "") and before[-1].tag == "ordinal":
            done[-1] = Term("line", before[-1].value, term.text)
        elif number and (listed or before[-1].tag in ("unit", "soft", "noun", "stray")):
            done.append(Term(before[-2].tag if listed else "number", str(number), term.text))
        elif number and term.tag == "amount" and [t.tag for t in before[-2:]] == ["id", "and"]:  # "F1 and 2"
            done.append(Term("number", str(number), term.text))
        else:
            done.append(_initial(_weighed(term, before), after))
    return done


def _regime(term: Term, following: Sequence[Term]) -> Term:
    """In "the thermophilic reactor" it names a unit; in "Is F1 thermophilic?" it asks for a temperature."""
    rest = [t for t in following if t.tag not in ("and", "article", "regime")]
    names = has(rest[:1], "unit", "noun") and not has(following[:1], "article")
    return term._replace(tag="trait") if names else Term("weak", "temperature", term.text)


def _number(term: Term, after: Term) -> int | None:
    text = term.text
    if term.tag == "amount":
        measured = after.tag == "hint" or after.text in ("m", "x", "t")
        return int(text) if text.isdecimal() and len(text) < 3 and not measured else None
    if term.tag == "count":
        return (
            int(term.value)
            if text.lower() not in ("both", "beide", "beiden") and after.tag not in NOUNS
            else None
        )
    if text == "a" and after.tag not in ("stop", "query", "comma", "and", "head", "mod"):
        return None
    if len(text) == 1 and text in "ABCDEFabcdef" and after.tag != "amount":
        return "abcdef".index(text.lower()) + 1
    return None if text == "I" and after.tag in ("filler", "ask", "have") else (_ROMAN | _SPELLED).get(text)


def _weighed(term: Term, before: Sequence[Term]) -> Term:
    """A unit of measure names the quantity after "how many", and only hints at it after a number."""
    if term.tag == "hint" and has(before[-2:], "much", "exists") and before[-1].tag == "ask":
        return term._replace(tag="weak")
    return term._replace(tag="hint") if term[:2] == ("weak", "power") and has(before, "amount") else term


def _initial(term: Term, after: Term) -> Term:
    text = term.text
    if term.tag not in ("unknown", "filler"):
        return term
    if after.tag == "amount" and after.text.isdecimal() and len(after.text) < 3:
        if role := vocabulary().initials.get(text.lower()):
            return Term("unit", role, text)
        if text.isupper() and len(text) < 4 and text != "I":
            return Term("stray", "", text)
    return Term("head", vocabulary().letters[text], text) if text in vocabulary().letters else term


@dataclass(eq=False)
class Sentence:
    terms: list[Term]
    mood: Literal["asks", "says", "known", "reason"]
    """Only the first asks for something; the others may still tell which unit or quantity is meant."""
    is_field: bool = False


def sentences(field: list[Term], terms: Sequence[Term]) -> list[Sentence]:
    pinned = has(field, "key") or (has(field, "id") and has(field, "head", "weak"))
    found = [Sentence(_qualified(field), "asks" if pinned else "says", is_field=True)] if field else []
    for part in _split(terms, "stop", "query"):
        *context, sentence = _sentence(part)
        # "Is that right?" and "How large is it?" ask for what was said before.
        named = [
            term for term in sentence.terms if term.value not in ("size", "height") or term.tag != "weak"
        ]
        if (
            found
            and (found[-1].mood, sentence.mood) == ("says", "asks")
            and not has(named, *TOPICS, *NOUNS, "vague", "thing")
        ):
            found[-1].mood = "asks"
        found += [other for other in (*context, sentence) if has(other.terms, *_CONTENT)]
    return found


def _split(terms: Sequence[Term], *tags: str) -> Iterator[list[Term]]:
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
    known = [has(part, "known") and not has(part, "not", "missing") for part in parts]
    cues = [
        has(part, "ask", "missing", "known") and not told for part, told in zip(parts, known, strict=True)
    ]
    cues[-1] |= has(terms, "query")
    told: list[Term] = []
    if any(cues) and (first := next((i for i in range(len(parts)) if known[i] and not cues[i]), -1)) >= 0:
        start = first if any(cues[:first]) else 0
        end = next((i for i in range(first, len(parts)) if cues[i]), len(parts))
        if any(has(part, *TOPICS, *NOUNS) for part in parts[:start] + parts[end:]):
            told = [term for part in parts[start:end] for term in part]
            del parts[start:end]
    rest = _qualified(_without_stated([term for part in parts for term in part]))
    asks = has(terms, "query") or (has(rest, "ask") and (any(cues) or not any(known)))
    mood: Literal["asks", "says", "known"] = (
        "asks" if asks else "known" if any(known) and not any(cues) else "says"
    )
    # In "F1's height is given, but not its fill level" what is known names the unit.
    lends = not has(rest, *NOUNS)
    return [Sentence(reasons, "reason"), Sentence(told, "reason" if lends else "known"), Sentence(rest, mood)]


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
