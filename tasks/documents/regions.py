"""A part of a PDF page, and how its words fall into lines, phrases and cells."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from biogasbench.tasks.documents.shown import Box
from biogasbench.tasks.documents.words import Word

SPACE, GUTTER = 0.45, 1.0
"""In multiples of the type's size. A narrower gap is only a space; a wider one parts two cells."""
NARROW_GUTTER = 0.75
"""Columns of prose may stand this close: LaTeX puts 10 points between them, whatever the type."""

VALUE = re.compile(r"[\[(<>~≈±+−-]?\s?\d|\[.\]")
Line = list[Word]


@dataclass(eq=False)
class Region:
    box: Box
    kind: str = "text"
    cells: list[Box] = field(default_factory=list)
    """Of a table. One that is merged covers several rows or columns."""
    words: list[Word] = field(default_factory=list)


def lines_of(words: Iterable[Word]) -> list[Line]:
    lines: list[Line] = []
    for word in sorted(words, key=lambda word: word.middle):
        first = lines[-1][0] if lines else None
        if first and word.middle - first.middle < 0.6 * min(first.size, word.size, 12) + 1:
            lines[-1].append(word)
        else:
            lines.append([word])
    return [sorted(line, key=lambda word: word.left) for line in lines]


def phrases_of(line: Line, gap: float) -> Line:
    phrases = [replace(line[0])]
    for word in line[1:]:
        last = phrases[-1]
        if word.left - last.right < gap * max(last.size, word.size):
            last.text, last.right = f"{last.text} {word.text}", max(last.right, word.right)
        else:
            phrases.append(replace(word))
    return phrases


def holds(box: Box, word: Word) -> bool:
    return box[0] <= word.centre < box[2] and box[1] <= word.middle < box[3]


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def by_cell(cells: list[Box], words: list[Word]) -> dict[Box, list[Word]]:
    found = defaultdict(list)
    for line in lines_of(words):
        top, bottom = min(word.middle for word in line), max(word.middle for word in line)
        near = sorted((cell for cell in cells if cell[1] <= bottom and top < cell[3]), key=area)
        for word in line:
            if cell := next((cell for cell in near if holds(cell, word)), None):
                found[cell].append(word)
    return found


def is_unruled_table(region: Region) -> bool:
    gapped = sum(len(phrases_of(line, GUTTER)) > 1 for line in lines_of(region.words))
    return region.kind not in ("ruled", "picture") and gapped > 1
