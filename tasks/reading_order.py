"""The text of a PDF page in reading order, whatever order it was drawn in.

Wrapped lines are joined into cells. Cells that overlap in height form a row, which is read column by column.
So a table keeps its rows, and two columns of prose do not interleave.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import Any, NamedTuple

WRAPPED_WORDS = 5
"""A line of fewer words is taken for a whole cell, not for one that goes on below."""


class Cell(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float
    lines: tuple[str, ...]


def page_text(blocks: Iterable[dict[str, Any]]) -> str:
    """`blocks` as PyMuPDF's `get_text("dict")` gives them. Turned text is read on its own, after the rest."""
    by_direction: dict[tuple[int, int], list[Cell]] = defaultdict(list)
    for block in blocks:
        for line in block.get("lines", ()):
            if text := "".join(span["text"] for span in line["spans"]).strip():
                direction = round(line["dir"][0]), round(line["dir"][1])
                by_direction[direction].append(_cell(line["bbox"], direction, text))
    rows = [
        _row_text(row)
        for lines in sorted(by_direction.values(), key=len, reverse=True)
        for row in _overlapping(_unwrapped(lines), lambda cell: (cell.top, cell.bottom))
    ]
    return "\n".join(rows)


def _cell(box: tuple[float, float, float, float], direction: tuple[int, int], text: str) -> Cell:
    cos, sin = direction
    left, right = sorted(x * cos + y * sin for x, y in (box[:2], box[2:]))
    top, bottom = sorted(y * cos - x * sin for x, y in (box[:2], box[2:]))
    margin = (bottom - top) / 4  # the full boxes of closely set lines overlap
    return Cell(left, right, top + margin, bottom - margin, (text,))


def _unwrapped(lines: list[Cell]) -> list[Cell]:
    runs = [lines[:1]]
    for above, line, following in zip_longest(lines[:-1], lines[1:], lines[2:]):
        height = 2 * (line.bottom - line.top)
        below = 0 < line.top - above.bottom < height and abs(line.left - above.left) < height
        starts_row = following and abs(following.top - line.top) < height / 4
        if below and not starts_row and len(above.lines[0].split()) >= WRAPPED_WORDS:
            runs[-1].append(line)
        else:
            runs.append([line])
    return [
        run[0]._replace(
            right=max(line.right for line in run),
            bottom=run[-1].bottom,
            lines=tuple(line.lines[0] for line in run),
        )
        for run in runs
    ]


def _overlapping(cells: list[Cell], span: Callable[[Cell], tuple[float, float]]) -> list[list[Cell]]:
    groups: list[list[Cell]] = []
    reach = float("-inf")
    for cell in sorted(cells, key=span):
        start, end = span(cell)
        if start > reach:
            groups.append([])
        groups[-1].append(cell)
        reach = max(reach, end)
    return groups


def _row_text(row: list[Cell]) -> str:
    if len(row) == 1:
        return "\n".join(row[0].lines)
    columns = [
        [line for cell in sorted(column, key=lambda cell: cell.top) for line in cell.lines]
        for column in _overlapping(row, lambda cell: (cell.left, cell.right))
    ]
    return "\n".join(columns[0]) if len(columns) == 1 else " | ".join(map(" ".join, columns))
