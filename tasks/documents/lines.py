"""What the drawn lines of a PDF page say that its text cannot: pipes, merged cells and framed facts."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from biogasbench.tasks.documents.regions import GUTTER, VALUE, Region, holds, lines_of, phrases_of
from biogasbench.tasks.documents.words import Word, strokes

_ARROWHEAD = 9
"""Points. A pipe may end this far before its unit."""
_CORNER = 3
_MAX_PATHS = 3000
"""A busier page is left to the layout model."""


def diagram_labels(page: Any, paths: list[dict[str, Any]], words: list[Word]) -> list[Word]:
    """The words in outlines from which lines lead away, if there are two such outlines or more.

    The layout model takes a few boxes with a few pipes for text, or for a table.
    """
    drawn = [path for path in paths if "s" in path["type"]] if len(paths) <= _MAX_PATHS else []
    ends = [end for path in drawn if not _is_closed(path) for end in _ends(path)]
    units = {
        tuple(box): labels
        for path in drawn
        if _is_closed(path) and abs(box := path["rect"]) < abs(page.rect) / 4
        if (labels := [word for word in words if holds(box, word)])
        and any(_leaves(box, *end) for end in ends)
    }
    labelled = {id(word): word for labels in units.values() for word in labels}
    is_diagram = any(len(labels) < len(labelled) for labels in units.values())
    return list(labelled.values()) if is_diagram else []


def _is_closed(path: dict[str, Any]) -> bool:
    first, last = path["items"][0], path["items"][-1]
    return bool(path["closePath"] or {first[0], last[0]} & {"re", "qu"} or abs(first[1] - last[-1]) < 1)


def _ends(path: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    """Both ends of a line, each with the point that it goes to."""
    first, last = path["items"][0], path["items"][-1]
    yield first[1], first[-1]
    yield last[-1], last[1]


def _leaves(box: Any, end: Any, further: Any) -> bool:
    """From the middle of a side. The rules of a table meet at corners, or run on inside."""
    for across, along, (low, first, high, last) in ((0, 1, box), (1, 0, (box.y0, box.x0, box.y1, box.x1))):
        near, far = (max(low - point[across], point[across] - high) for point in (end, further))
        outwards = (end[across] - (low + high) / 2) * (further[across] - end[across]) > 0
        on_side = first + _CORNER < end[along] < last - _CORNER and -_CORNER < near < _ARROWHEAD
        if on_side and outwards and far > near + _ARROWHEAD:
            return True
    return False


def fact_boxes(paths: list[dict[str, Any]], words: list[Word]) -> Iterator[Region]:
    """Frames of labels and values that prose flows around. Their lines are not level with its lines."""
    large = [path["rect"] for path in paths if path["rect"].width > 60 and path["rect"].height > 30]
    for box in large if len(paths) <= _MAX_PATHS else ():
        level = [word for word in words if box.y0 <= word.middle < box.y1]
        inside = [word for word in level if holds(box, word)]
        rows = [line for line in lines_of(inside) if len(phrases_of(line, GUTTER)) > 1]
        beside = lines_of(word for word in level if not holds(box, word))
        prose = [line for line in beside if len(line) > 4 and len(phrases_of(line, GUTTER)) == 1]
        astray = [row for row in rows if all(abs(row[0].base - line[0].base) > 1 for line in beside)]
        if len(prose) > max(2, 0.7 * len(beside)) and len(astray) > 1 and not _has_rules(box, paths):
            words = [word for word in words if not holds(box, word)]
            yield Region(tuple(box), words=inside)


def _has_rules(box: Any, paths: list[dict[str, Any]]) -> bool:
    inner = box + (4, 4, -4, -4)  # noqa: RUF005
    return any(
        inner.intersects(path["rect"] + (-1, -1, 1, 1)) and inner not in path["rect"] for path in paths
    )


def merged_values(paths: list[dict[str, Any]], words: list[Word]) -> Iterator[Word]:
    """Values beside an empty cell, where the rule between the two rows parts all cells but these."""
    rules = list(strokes(paths)) if len(paths) <= _MAX_PATHS else []
    for upper, lower in pairwise(phrases_of(line, GUTTER) for line in lines_of(words)):
        between = [rule for rule in rules if upper[0].middle < rule[2] < lower[0].middle]
        for row, other in ((upper, lower), (lower, upper)):
            unruled = [cell for cell in row if not any(a < cell.centre < b for a, b, _, _ in between)]
            if len(unruled) == 1 < len(other) and len(row) > 2 and VALUE.match((value := unruled[0]).text):
                alone = all(cell.right < value.left or value.right < cell.left for cell in other)
                if alone and value is not row[0]:
                    yield value
