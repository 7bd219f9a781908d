"""The columns of a table without rules, found from the gaps between its words, and its rows as text."""

from itertools import pairwise, takewhile
from statistics import median_low

from biogasbench.tasks.documents.regions import GUTTER, VALUE, Line, phrases_of
from biogasbench.tasks.documents.words import Word

Columns = list[list[float]]


class LastTable:
    """Its columns. After a page break or a note, it may go on with rows that all leave one of them empty."""

    def __init__(self) -> None:
        self._columns: Columns = []
        self.interrupted = False
        """After other text, only rows that fill most of its columns are taken to be its own."""

    def continued_by(self, lines: list[Line]) -> list[str]:
        """Those rows. If the lines are none, they may be the next table."""
        rows = [phrases_of(line, GUTTER) for line in lines]
        own = columns_of(rows)
        places = [self._place(*column) for column in own]
        headless = all(map(has_value, rows))
        least = len(self._columns) / 2 if self.interrupted else 0
        if headless and None not in places and least < len(set(places)) == len(own) < len(self._columns):
            spans = dict(zip(places, own, strict=True))
            return aligned_rows(rows, [spans.get(place, [0, -1]) for place in range(len(self._columns))])
        if len(gapped := [row for row in rows if len(row) > 1]) > 1:
            fullest = [row for row in gapped if len(row) == max(map(len, gapped))]
            self._columns = max(columns_of(gapped), columns_of(fullest), key=len)
            self.interrupted = False
        return []

    def _place(self, left: float, right: float) -> int | None:
        """The column with the same left edge, right edge or centre."""
        for place, (a, b) in enumerate(self._columns):
            if min(abs(left - a), abs(right - b), abs(left + right - a - b) / 2) < 1.5:
                return place
        return None


def blocks_of(lines: list[Line]) -> list[list[Line]]:
    """Parts tables and notes that were found as one: at a wide gap, after which the columns are others."""
    pitches = [lower[0].base - upper[0].base for upper, lower in pairwise(lines)]
    usual = median_low(pitches or [0])
    blocks, in_note = [lines[:1]], False
    for line, pitch in zip(lines[1:], pitches, strict=True):
        phrases = phrases_of(line, GUTTER)
        if in_note and len(phrases) > 1:
            blocks.append([])
            in_note = False
        elif pitch > max(1.4 * usual, 2 * line[0].size):
            rows = [row for above in blocks[-1] if len(row := phrases_of(above, GUTTER)) > 1]
            if len(rows) > 1 and any(map(has_value, rows)):
                columns = columns_of(rows)
                in_note = len(phrases) == 1 and phrases[0].left < columns[0][1]
                if in_note or (pitch > 2 * usual and not _fits(phrases, columns)):
                    blocks.append([])
        blocks[-1].append(line)
    return blocks


def under_their_heads(lines: list[Line], doubts: list[str]) -> list[str]:
    """The rows of a table whose heads do not stand right above their values, and else none."""
    rows = [phrases_of(line, GUTTER) for line in lines]
    head = list(takewhile(lambda row: not has_value(row), rows))
    body = rows[len(head) :]
    if not (0 < len(head) < 4 and all(len(row) > 1 for row in rows) and body):
        return []
    if len(head) > 1 and (groups := _group_heads(head[0], below := columns_of(rows[1:]), doubts)):
        return [row_text(groups), *aligned_rows(rows[1:], below)]
    heads, values = columns_of(head), columns_of(body)
    idle = [column for column in heads if not any(_in_line(column, other) for other in values)]
    loose = [column for column in values[1:] if not any(_in_line(column, other) for other in heads)]
    if not (idle and loose):
        return []
    corner = len(values) - len(heads)  # the first column may have no head
    heads = [values[0]] * corner + heads
    if corner in (0, 1) and all(
        max(a[1], b[1]) < min(c[0], d[0]) for (a, b), (c, d) in pairwise(zip(heads, values, strict=True))
    ):
        return aligned_rows(head, heads) + aligned_rows(body, values)
    doubts += [unplaced(phrase) for row in body for phrase in row if loose[0][0] == phrase.left][:1]
    return []


def _group_heads(row: Line, columns: Columns, doubts: list[str]) -> list[str]:
    """For each column, the head that is centred over it and its neighbour, if all have one."""
    cells, astride = [""] * len(columns), []
    for phrase in row:
        for at, (left, right) in enumerate(pairwise(columns)):
            if left[1] < phrase.centre < right[0] and min(phrase.left - left[0], right[1] - phrase.right) > 2:
                cells[at : at + 2] = [phrase.text] * 2
                astride.append(phrase)
        if phrase not in astride and phrase.left < columns[0][1]:
            cells[0] = phrase.text
    if astride and not (all(cells[1:]) and len(cells[1:]) == 2 * len(astride)):
        doubts.append(unplaced(astride[0]))
        return []
    return cells if astride else []


def _in_line(one: list[float], other: list[float]) -> bool:
    return one[0] < sum(other) / 2 < one[1] or other[0] < sum(one) / 2 < other[1]


def _fits(row: Line, columns: Columns) -> bool:
    """Whether each phrase stands under exactly one column."""
    return all(sum(phrase.left < b and a < phrase.right for a, b in columns) == 1 for phrase in row)


def has_value(row: Line) -> bool:
    """Behind its label. A row without one may be a head."""
    return any(VALUE.match(phrase.text) for phrase in row[1:])


def unplaced(value: Word) -> str:
    return f"it is unclear in which cell of a table {value.text[:30]!r} stands"


def cell_text(lines: list[Line]) -> str:
    """A semicolon keeps two numbers from reading as one with a thousands space."""
    text = ""
    for phrase in (phrase for line in lines if line for phrase in phrases_of(line, GUTTER)):
        text += ("; " if text[-1:].isdigit() and phrase.text[0].isdigit() else " ") + phrase.text
    return text.strip()


def row_text(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def aligned_rows(rows: list[Line], columns: Columns) -> list[str]:
    return [row_text([cell_text([[p for p in row if a <= p.left <= b]]) for a, b in columns]) for row in rows]


def columns_of(rows: list[Line]) -> Columns:
    """Left and right of each stretch in which any row has words."""
    columns: Columns = []
    for phrase in sorted((phrase for row in rows for phrase in row), key=lambda phrase: phrase.left):
        if columns and phrase.left < columns[-1][1]:
            columns[-1][1] = max(columns[-1][1], phrase.right)
        else:
            columns.append([phrase.left, phrase.right])
    return columns
