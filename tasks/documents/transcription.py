"""A region of a PDF page as text: prose column by column, and a table as rows of cells."""

import math
import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby, pairwise

from biogasbench.tasks.documents.columns import (
    LastTable,
    aligned_rows,
    blocks_of,
    cell_text,
    columns_of,
    has_value,
    row_text,
    under_their_heads,
    unplaced,
)
from biogasbench.tasks.documents.regions import (
    GUTTER,
    NARROW_GUTTER,
    SPACE,
    VALUE,
    Line,
    Region,
    by_cell,
    is_unruled_table,
    lines_of,
    phrases_of,
)
from biogasbench.tasks.documents.shown import Box
from biogasbench.tasks.documents.words import Word

_SPACER = 15
"""Points. A narrower column without words is only a margin or a double rule."""


def region_text(region: Region, doubts: list[str], last: LastTable) -> str:
    if region.kind != "ruled" and (columns := _prose_columns(region.words)):
        return "\n\n".join(columns)
    if region.kind != "table":
        return _block_text(region, doubts, last)
    blocks = (replace(region, words=[*chain(*lines)]) for lines in blocks_of(lines_of(region.words)))
    return "\n\n".join(
        _block_text(b if _needs_grid(b) else replace(b, cells=[]), doubts, last) for b in blocks
    )


def _needs_grid(table: Region) -> bool:
    """The model's grid joins the lines of a cell, but it may also join two columns or part one."""
    lines = [phrases_of(line, GUTTER) for line in lines_of(table.words)]
    if len(gapped := [at for at, line in enumerate(lines) if len(line) > 1]) < 2:
        return False
    rows = [lines[at] for at in gapped]
    columns = columns_of(rows)
    if len(columns) != max(map(len, rows)):
        return True
    one_line_each = len(rows) == 1 + gapped[-1] - gapped[0] and all(
        row[0].left < columns[0][1] and has_value(row) for row in rows[1:]
    )
    cells = by_cell(_grown(table), table.words).values()
    parts = [line for words in cells for line in lines_of(words)]
    joined = sum(len(phrases_of(part, 1.5 * GUTTER)) > 1 for part in parts)
    starts = {(word.left, word.base) for row in rows for word in row}
    below_head = (part[0] for part in parts if rows[0][0].base + 1 < part[0].base < rows[-1][0].base + 1)
    is_tight = sum((word.left, word.base) not in starts for word in below_head) > 1
    return is_tight or not (one_line_each or joined > 1)


def _block_text(region: Region, doubts: list[str], last: LastTable) -> str:
    lines = lines_of(region.words)
    further = last.continued_by(lines) if region.cells else []  # a ruled table may be the next one too
    if region.kind != "ruled":
        if known := further or under_their_heads(lines, doubts):
            return "\n".join(known)
        if region.cells or is_unruled_table(region):
            doubts += map(unplaced, _between_columns(lines))
    if region.cells:
        of_grid: list[str] = []
        rows = list(map(row_text, _rows(region, of_grid)))
        if of_grid:  # where the model's grid does not fit, the gaps between the words may leave no doubt
            of_gaps: list[str] = []
            aligned = list(_free_lines(lines, of_gaps, last))
            notes = [row for row in aligned if not row.startswith("| ")]
            if not of_gaps and all("|" not in note and note.count(" ") > 5 for note in notes):
                return "\n".join(aligned)
        doubts += of_grid
        return "\n".join(rows)
    return "\n".join(_free_lines(lines, doubts, last, not region.kind.startswith("page-")))


def _prose_columns(words: list[Word]) -> list[str]:
    """The model may take narrow columns of running text for a table."""
    rows = [phrases_of(line, NARROW_GUTTER) for line in lines_of(words)]
    columns = [
        [phrases_of(part, math.inf)[0] for row in rows if (part := [p for p in row if a <= p.left <= b])]
        for a, b in columns_of(rows)
    ]
    is_prose = len(columns) > 1 and all(map(_is_running_text, columns))
    return ["\n".join(line.text for line in lines) for lines in columns] if is_prose else []


def _is_running_text(lines: list[Word]) -> bool:
    """It has sentences, and its lines are justified or go on where the last one stopped."""
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    flush = sum(" " in line.text and line.right - line.left > 0.98 * (right - left) for line in lines)
    justified = flush >= max(3, 0.7 * len(lines))
    long = 2 * sum(line.text.count(" ") >= 3 for line in lines) > len(lines)
    goes_on = long and any(line.text[0].islower() for line in lines[1:])
    return (justified or goes_on) and any(re.search(r"\w\.( |$)", line.text) for line in lines)


def _rows(table: Region, doubts: list[str]) -> Iterator[list[str]]:
    """A merged cell is repeated in each row and column that it covers."""
    cells = list(_parted(table)) if table.kind == "ruled" else _grown(table)
    content = by_cell(cells, table.words)
    lefts, tops = (sorted({round(cell[side], 1) + 0.5 for cell in content}) for side in (0, 1))
    if table.kind == "ruled":
        empty = {round(left, 1) + 0.5 for left, _, right, _ in table.cells if right - left > _SPACER}
        lefts = sorted({*lefts, *(x for x in empty if not any(cell[0] < x < cell[2] for cell in content))})
    for top in tops:
        level = [cell for cell in content if cell[1] < top < cell[3]]
        row = [next((cell for cell in level if cell[0] < left < cell[2]), None) for left in lefts]
        for column in reversed(range(1, len(row))):  # a title or a passage is not a value of each column
            if (
                (cell := row[column])
                and cell == row[column - 1]
                and (len(content[cell]) > 4 or len(level) == 1)
            ):
                row[column] = None
        yield from _split_row([content[cell] if cell else [] for cell in row])
    if table.kind != "ruled":
        doubts += (unplaced(value) for cell in content for value in _misfits(cell, content[cell]))
        doubts += map(unplaced, _between_rows(lines_of(table.words)))
        first_row = [lines_of(content[cell]) for cell in content if cell[1] < tops[0]]
        ends = [(lines[0][0], lines[-1][0]) for lines in first_row]
        in_head = [last for first, last in ends if VALUE.match(last.text) and not VALUE.match(first.text)]
        doubts += map(unplaced, in_head[1:2])  # the model took the head and the first row for one


def _parted(table: Region) -> Iterator[Box]:
    """Its cells. One that only lacks its inner rules, and holds a value for each part, is not merged."""
    xs, ys = (sorted({round(edge, 1) for cell in table.cells for edge in cell[side::2]}) for side in (0, 1))
    for (left, top, right, bottom), words in by_cell(table.cells, table.words).items():
        lines = [phrases_of(line, SPACE) for line in lines_of(words)]
        across, down = (
            [x for x in xs if left + 1 < x < right - 1],
            [y for y in ys if top + 1 < y < bottom - 1],
        )
        if not any(1 < len(line) == len({bisect(across, word.centre) for word in line}) for line in lines):
            across = []
        short = all(w.text.count(" ") < 3 and re.search(r"\d", w.text) for line in lines for w in line)
        if not (short and 1 < len(lines) == len({bisect(down, line[0].middle) for line in lines})):
            down = []
        yield from _grid([left, *across, right], [top, *down, bottom])


def _grid(xs: list[float], ys: list[float]) -> list[Box]:
    return [(x0, y0, x1, y1) for y0, y1 in pairwise(ys) for x0, x1 in pairwise(xs)]


def _misfits(cell: Box, words: list[Word]) -> Iterator[Word]:
    """Values that share a cell of the model's with another, or stand astride its border."""
    for line in lines_of(words):
        values = [p for p in phrases_of(line, GUTTER) if VALUE.match(p.text) and p.text.count(" ") < 2]
        yield from values[1:]
        yield from (far for far in phrases_of(line, 3 * GUTTER)[1:] if VALUE.match(far.text))
        yield from (v for v in values if max(cell[0] - v.left, v.right - cell[2]) > (v.right - v.left) / 3)


def _between_rows(lines: list[Line]) -> Iterator[Word]:
    """Values of merged cells, where no rule shows how far they reach."""
    for above, line, below in zip(lines, lines[1:], lines[2:], strict=False):
        first = line[0]
        squeezed = below[0].middle - above[0].middle < 3 * first.size
        rows = all(len(phrases_of(row, GUTTER)) > 1 for row in (above, below))
        alone = all(w.right < first.left or first.right < w.left for w in (*above, *below))
        if squeezed and rows and alone and VALUE.match(first.text) and first.left > above[0].right:
            yield first


def _between_columns(lines: list[Line]) -> Iterator[Word]:
    """Values that stand in the gap between two columns, both of which their row leaves empty."""
    rows = [phrases_of(line, GUTTER) for line in lines]
    for row in rows if len(rows) > 2 else ():
        for before, after in pairwise(columns_of([other for other in rows if other is not row])):
            near = [phrase for phrase in row if before[0] < phrase.right and phrase.left < after[1]]
            if len(near) == 1 and VALUE.match(near[0].text) and before[1] < near[0].centre < after[0]:
                yield near[0]


def _grown(table: Region) -> list[Box]:
    """The model's cells, and a ring of further ones for the words that it left beside them."""
    columns, rows = ({edge for cell in table.cells for edge in cell[side::2]} for side in (0, 1))
    return _grid([-1e5, *sorted(columns), 1e5], [-1e5, *sorted(rows), 1e5])


def _split_row(cells: list[list[Word]]) -> Iterator[list[str]]:
    """One row, unless values stand one below the other in it: many tables have no rule between their rows."""
    stacks = [lines_of(words) for words in cells]
    several = [stack for stack in stacks if len(stack) > 1]
    stacked = any(sum(bool(VALUE.match(line[0].text)) for line in stack) > 1 for stack in several)
    labelled = len(several) > 1 and all(len(line) < 6 for stack in several for line in stack)
    valued = any(VALUE.match(line[0].text) for stack in stacks for line in stack)
    if len({id(words) for words, stack in zip(cells, stacks, strict=True) if len(stack) > 1}) > 1 and (
        stacked or (labelled and valued and len(several[0]) > 2)
    ):
        for line in lines_of({id(word): word for words in cells for word in words}.values()):
            yield [cell_text([[word for word in line if word in words]]) for words in cells]
    else:
        yield [cell_text(stack) for stack in stacks]


def _free_lines(lines: list[Line], doubts: list[str], last: LastTable, count: bool = True) -> Iterator[str]:
    """Lines with wide gaps, and short ones between them, are a table that the model missed.

    Other lines interrupt the last table if they `count`, as a page's header and footer do not.
    """
    lines = [phrases_of(line, GUTTER) for line in lines]
    gapped = [False, *(len(line) > 1 for line in lines), False]
    in_table = [
        here or (above and below and line[0].text.count(" ") < 4)
        for line, above, here, below in zip(lines, gapped, gapped[1:], gapped[2:], strict=False)
    ]
    starts: list[float] = []
    for at, line in enumerate(lines[1:], 1):  # and so are those that go on in one of its later columns
        if gapped[at]:
            starts = [phrase.left for phrase in lines[at - 1][1:] if gapped[at - 1]]
        in_table[at] |= in_table[at - 1] and any(abs(line[0].left - start) < 1 for start in starts)
    for is_table, group in groupby(zip(lines, in_table, strict=True), key=lambda pair: pair[1]):
        rows = [line for line, _ in group]
        last.interrupted |= not is_table and count
        if is_table and (known := last.continued_by(rows) or under_their_heads(rows, doubts)):
            yield from known
            continue
        columns = columns_of(rows) if is_table and len(rows) > 1 else []
        if len(columns) >= max(2, *map(len, rows)):
            doubts += map(unplaced, _between_rows(rows))
            yield from aligned_rows(rows, columns)
            continue
        yield from (" | ".join(phrase.text for phrase in row) for row in rows)
        gaps = [row for row in rows if len(row) < max(map(len, rows)) and VALUE.match(row[-1].text)]
        if len(rows) > 2 and gaps:
            doubts.append(unplaced(gaps[0][-1]))
