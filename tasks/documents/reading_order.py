"""The text of a PDF page in reading order, whatever order its cells were drawn in.

Lines drawn one below the other form a cell. Cells that overlap in height form a row, which is read column by
column. So a table keeps its rows, and two columns of prose do not interleave.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

PROSE_WORDS = 5
"""A line of this many words is taken for running text."""


class Line(NamedTuple):
    """`top` and `bottom` span the middle half of the line, as the full boxes of closely set lines overlap."""

    left: float
    right: float
    top: float
    bottom: float
    text: str

    @property
    def is_prose(self) -> bool:
        return self.text.count(" ") + 1 >= PROSE_WORDS


Cell = list[Line]


def page_text(blocks: Iterable[dict[str, Any]]) -> str:
    """`blocks` as PyMuPDF's `get_text("dict")` gives them. Turned text is read on its own, after the rest."""
    by_direction: dict[tuple[int, int], list[Line]] = defaultdict(list)
    for block in blocks:
        for line in block.get("lines", ()):
            if text := "".join([span["text"] for span in line["spans"]]).strip():
                direction = round(line["dir"][0]), round(line["dir"][1])
                by_direction[direction].append(_upright(line["bbox"], direction, text))
    directions = sorted(by_direction.values(), key=len, reverse=True)
    return "\n".join(_row_text(row) for lines in directions for row in _rows(_cells(lines)))


def _upright(box: tuple[float, float, float, float], direction: tuple[int, int], text: str) -> Line:
    (x0, y0, x1, y1), (cos, sin) = box, direction
    left, right = sorted((x0 * cos + y0 * sin, x1 * cos + y1 * sin))
    top, bottom = sorted((y0 * cos - x0 * sin, y1 * cos - x1 * sin))
    margin = (bottom - top) / 4
    return Line(left, right, top + margin, bottom - margin, text)


def _cells(lines: list[Line]) -> list[Cell]:
    cells = [lines[:1]]
    for above, line, following in zip_longest(lines[:-1], lines[1:], lines[2:]):
        height = 2 * (line.bottom - line.top)
        below = 0 < line.top - above.bottom < height * (2 if line.is_prose else 1)
        left, right = line.left - above.left, line.right - above.right
        aligned = abs(left) < height or abs(right) < 1 or abs(left + right) < 2
        starts_row = following and abs(following.top - line.top) < height / 4
        if below and aligned and not starts_row:
            cells[-1].append(line)
        else:
            cells.append([line])
    return cells


def _rows(cells: list[Cell]) -> Iterator[list[Cell]]:
    for row in _overlapping(cells, _height):
        # Stacks of short lines that stand level with each other are the columns of a table.
        if len(stacks := [cell for cell in row if len(cell) > 1]) > 1:
            levels = _overlapping([[line] for cell in row for line in cell], _height)
            level = all(cells[-1][0].top - cells[0][0].top < 1 for cells in levels)
            prose = any(2 * sum(line.is_prose for line in cell) >= len(cell) for cell in stacks)
            if level and not prose and len(levels) == max(map(len, stacks)):
                yield from levels
                continue
        yield row


def _row_text(row: list[Cell]) -> str:
    columns = [
        [line.text for cell in sorted(column, key=_height) for line in cell]
        for column in _overlapping(row, _width)
    ]
    return "\n".join(columns[0]) if len(columns) == 1 else " | ".join(map(" ".join, columns))


def _overlapping(cells: list[Cell], span: Callable[[Cell], tuple[float, float]]) -> list[list[Cell]]:
    groups: list[list[Cell]] = []
    reach = float("-inf")
    for (start, end), cell in sorted((span(cell), cell) for cell in cells):
        if start > reach:
            groups.append([])
        groups[-1].append(cell)
        reach = max(reach, end)
    return groups


def _height(cell: Cell) -> tuple[float, float]:
    return cell[0].top, cell[-1].bottom


def _width(cell: Cell) -> tuple[float, float]:
    return min([line.left for line in cell]), max([line.right for line in cell])
