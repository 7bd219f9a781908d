"""A PDF page's words in reading order, with tables as rows of cells.

PyMuPDF finds the structure: tables with rules by their lines, and all else with its layout model. We only
put whole words into the boxes that it finds. So no number is split or lost, or comes back from under a patch.
"""

import json
import os
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Any

from biogasbench.tasks.documents.shown import Box
from biogasbench.tasks.documents.words import Word

SPACE, GUTTER = 0.45, 1.0
"""In multiples of the type's size. A narrower gap is only a space; a wider one parts two cells."""
MAX_TABLE_PATHS = 8000
"""A page with more lines than this is no table, and searching it for one takes minutes."""

_VALUE = re.compile(r"[\[(<>~≈±+−-]?\s?\d|\[.\]")
Line = list[Word]


@dataclass(eq=False)
class Region:
    box: Box
    kind: str = "text"
    cells: list[Box] = field(default_factory=list)
    """Of a table. One that is merged covers several rows or columns."""
    words: list[Word] = field(default_factory=list)


def find_regions(page: Any, words: list[Word], paths: int) -> list[Region]:
    """In reading order. Each word is in exactly one."""
    tables = []
    for table in _ruled_tables(page) if 0 < paths <= MAX_TABLE_PATHS else ():
        table.words = [word for word in words if _holds(table.box, word)]
        if _rules_part_the_words(table):
            tables.append(table)
            words = [word for word in words if not _holds(table.box, word)]
    lines = lines_of(words)
    if _side_by_side([phrase for line in lines for phrase in _phrases(line, GUTTER)]):
        regions = _modelled_regions(page)
        for table in tables:
            regions = _with(regions, table)
        return _filled(regions, lines)
    bands = sorted(tables + [Region(_box(line), words=line) for line in lines], key=lambda band: band.box[1])
    regions = []
    for band in bands:
        if regions and regions[-1].kind == band.kind == "text":
            regions[-1].words += band.words
        else:
            regions.append(band)
    return regions


def region_text(region: Region, doubts: list[str]) -> str:
    if region.kind != "ruled" and (columns := _prose_columns(region.words)):
        return "\n\n".join(columns)
    if region.cells:
        of_grid: list[str] = []
        rows = list(map(_row_text, _rows(region, of_grid)))
        if of_grid:  # where the model's grid does not fit, the gaps between the words may leave no doubt
            of_gaps: list[str] = []
            aligned = list(_free_lines(lines_of(region.words), of_gaps))
            if not of_gaps and all(row.startswith("| ") for row in aligned):
                return "\n".join(aligned)
        doubts += of_grid
        return "\n".join(rows)
    return "\n".join(_free_lines(lines_of(region.words), doubts))


def _prose_columns(words: list[Word]) -> list[str]:
    """The model may take narrow columns of running text for a table."""
    rows = [_phrases(line, GUTTER) for line in lines_of(words)]
    columns = [[p.text for row in rows for p in row if a <= p.left <= b] for a, b in _columns(rows)]
    running = (
        2 * sum(line.count(" ") >= 3 for line in lines) > len(lines)
        and any(line[0].islower() for line in lines[1:])
        and re.search(r"\w\.( |$)", " ".join(lines))
        for lines in columns
    )
    return ["\n".join(lines) for lines in columns] if len(columns) > 1 and all(running) else []


def lines_of(words: Iterable[Word]) -> list[Line]:
    lines: list[Line] = []
    for word in sorted(words, key=lambda word: word.middle):
        first = lines[-1][0] if lines else None
        if first and word.middle - first.middle < 0.6 * min(first.size, word.size, 12) + 1:
            lines[-1].append(word)
        else:
            lines.append([word])
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _phrases(line: Line, gap: float) -> Line:
    phrases = [replace(line[0])]
    for word in line[1:]:
        last = phrases[-1]
        if word.left - last.right < gap * max(last.size, word.size):
            last.text, last.right = f"{last.text} {word.text}", max(last.right, word.right)
        else:
            phrases.append(replace(word))
    return phrases


def _side_by_side(phrases: list[Word]) -> bool:
    """`phrases` run from top to bottom. If none has a neighbour, there is nothing for a model to decide."""
    return any(
        abs(one.middle - other.middle) < 1.5 * one.size and (one.right < other.left or other.right < one.left)
        for one, other in pairwise(phrases)
    )


def _holds(box: Box, word: Word) -> bool:
    return box[0] <= word.centre < box[2] and box[1] <= word.middle < box[3]


def _box(words: Line) -> Box:
    left, right = min(word.left for word in words), max(word.right for word in words)
    return left, min(w.base - w.size for w in words), right, max(w.base + w.size / 4 for w in words)


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _ruled_tables(page: Any) -> list[Region]:
    """The smallest first, so that a table keeps its words from a frame around it."""
    found = page.find_tables(use_layout=False, strategy="lines").tables
    tables = [Region(table.bbox, "ruled", list(table.cells)) for table in found if table.col_count > 1]
    return sorted(tables, key=lambda table: _area(table.box))


def _rules_part_the_words(table: Region) -> bool:
    """They do not if they leave words outside all cells, or if one cell holds columns of its own."""
    cells = _by_cell(table.cells, table.words)
    if len(cells) < 3 or sum(map(len, cells.values())) < len(table.words):
        return False
    return not any(
        sum(len(phrases) > 1 and bool(_VALUE.match(phrases[-1].text)) for phrases in lines) > 1
        for words in cells.values()
        for lines in [[_phrases(line, 1.5 * GUTTER) for line in lines_of(words)]]
    )


def _by_cell(cells: list[Box], words: list[Word]) -> dict[Box, list[Word]]:
    found = defaultdict(list)
    for line in lines_of(words):
        top, bottom = min(word.middle for word in line), max(word.middle for word in line)
        near = sorted((cell for cell in cells if cell[1] <= bottom and top < cell[3]), key=_area)
        for word in line:
            if cell := next((cell for cell in near if _holds(cell, word)), None):
                found[cell].append(word)
    return found


def _modelled_regions(page: Any) -> list[Region]:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    layout = json.loads(page.parent.to_json(pages=[page.number], use_ocr=False))
    return [
        Region(
            (box["x0"], box["y0"], box["x1"], box["y1"]),
            box["boxclass"],
            [tuple(cell) for row in (box["table"] or {}).get("cells") or () for cell in row],
        )
        for box in layout["pages"][0]["boxes"]
    ]


def _with(regions: list[Region], new: Region) -> list[Region]:
    """Puts it after the last region that begins above it in its column."""
    left, top, right, _ = new.box
    above = [n for n, r in enumerate(regions, 1) if r.box[1] <= top and r.box[0] < right and left < r.box[2]]
    place = max(above, default=next((n for n, r in enumerate(regions) if r.box[1] > top), len(regions)))
    return [*regions[:place], new, *regions[place:]]


def _filled(regions: list[Region], lines: list[Line]) -> list[Region]:
    open_regions = sorted((r for r in regions if r.kind != "ruled"), key=lambda region: _area(region.box))
    for line in lines:
        for phrase in _phrases(line, SPACE):
            region = next((region for region in open_regions if _holds(region.box, phrase)), None)
            if region is None:
                regions = _with(regions, region := Region(_box([phrase]), "stray"))
            region.words.append(phrase)
    # The model may take a form's values for a column of their own. They belong to what stands before them.
    for region in sorted(regions, key=lambda region: region.box[0]):
        if region.words and not region.cells and (region.kind == "stray" or _is_values(region)):
            _hand_over(region, [other for other in regions if other is not region and other.kind != "ruled"])
    for table in filter(_is_unruled_table, regions):
        _take_neighbouring_rows(table, [r for r in regions if r is not table and not r.cells])
    return _with_headings_in_place([region for region in regions if region.words or region.kind == "picture"])


def _is_unruled_table(region: Region) -> bool:
    gapped = sum(len(_phrases(line, GUTTER)) > 1 for line in lines_of(region.words))
    return region.kind not in ("ruled", "picture") and gapped > 1


def _take_neighbouring_rows(table: Region, others: list[Region]) -> None:
    """The model often leaves out a table's head or its last row."""
    lines = lines_of(word for other in others for word in other.words)
    for line in (*reversed(lines), *lines):  # upwards, then downwards
        left, top, right, bottom = _box(table.words)
        row = [word for word in line if left < word.right and word.left < right + 2 * word.size]
        touches = row and top - 2 * row[0].size < row[0].middle < bottom + 2 * row[0].size
        if touches and len(_phrases(row, GUTTER)) > 1 and all(word.text.count(" ") < 4 for word in row):
            for other in others:
                table.words += [word for word in other.words if word in row]
                other.words = [word for word in other.words if word not in row]


def _with_headings_in_place(regions: list[Region]) -> list[Region]:
    """The model may read the headings of two columns before both columns."""
    for heading in [region for region in regions if region.kind == "section-header"]:
        left, top, right, _ = heading.box
        below = [r for r in regions if r.box[1] > top and r.box[0] < right and left < r.box[2]]
        first = min(below, key=lambda region: region.box[1], default=None)
        if first and abs(first.box[0] - left) < 20 and regions.index(first) > regions.index(heading):
            regions.remove(heading)
            regions.insert(regions.index(first), heading)
    return regions


def _is_values(region: Region) -> bool:
    lines = [_phrases(line, GUTTER) for line in lines_of(region.words)]
    short = all(phrase.text.count(" ") < 4 for line in lines for phrase in line)
    values = sum(bool(_VALUE.match(line[0].text)) for line in lines)
    return short and 2 * values >= len(lines) and region.kind != "section-header"


def _hand_over(region: Region, others: list[Region]) -> None:
    """Gives each line to the region of the nearest words that are level with it, on its left if any are."""
    for line in lines_of(region.words):
        first = line[0]
        level = [
            (word.left > first.left, abs(word.centre - first.centre), number)
            for number, other in enumerate(others)
            for word in other.words
            if abs(word.middle - first.middle) < 0.6 * word.size
        ]
        if level:
            others[min(level)[2]].words += line
            region.words = [word for word in region.words if word not in line]


def _rows(table: Region, doubts: list[str]) -> Iterator[list[str]]:
    """A merged cell is repeated in each row and column that it covers."""
    cells = list(_parted(table)) if table.kind == "ruled" else _grown(table)
    content = _by_cell(cells, table.words)
    lefts, tops = (sorted({round(cell[side], 1) + 0.5 for cell in content}) for side in (0, 1))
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
        doubts += (_unplaced(value) for cell in content for value in _misfits(cell, content[cell]))
        doubts += map(_unplaced, _between_rows(lines_of(table.words)))


def _parted(table: Region) -> Iterator[Box]:
    """Its cells. One that only lacks its inner rules, and holds a value for each part, is not merged."""
    xs, ys = (sorted({round(edge, 1) for cell in table.cells for edge in cell[side::2]}) for side in (0, 1))
    for (left, top, right, bottom), words in _by_cell(table.cells, table.words).items():
        lines = [_phrases(line, SPACE) for line in lines_of(words)]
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
        values = [p for p in _phrases(line, GUTTER) if _VALUE.match(p.text) and p.text.count(" ") < 2]
        yield from values[1:]
        yield from (v for v in values if max(cell[0] - v.left, v.right - cell[2]) > (v.right - v.left) / 3)


def _between_rows(lines: list[Line]) -> Iterator[Word]:
    """Values of merged cells, where no rule shows how far they reach."""
    for above, line, below in zip(lines, lines[1:], lines[2:], strict=False):
        first = line[0]
        squeezed = below[0].middle - above[0].middle < 3 * first.size
        rows = all(len(_phrases(row, GUTTER)) > 1 for row in (above, below))
        alone = all(w.right < first.left or first.right < w.left for w in (*above, *below))
        if squeezed and rows and alone and _VALUE.match(first.text) and first.left > above[0].right:
            yield first


def _unplaced(value: Word) -> str:
    return f"it is unclear in which cell of a table {value.text[:30]!r} stands"


def _grown(table: Region) -> list[Box]:
    """The model's cells, and a ring of further ones for the words that it left beside them."""
    columns, rows = ({edge for cell in table.cells for edge in cell[side::2]} for side in (0, 1))
    return _grid([-1e5, *sorted(columns), 1e5], [-1e5, *sorted(rows), 1e5])


def _split_row(cells: list[list[Word]]) -> Iterator[list[str]]:
    """One row, unless values stand one below the other in it: many tables have no rule between their rows."""
    stacks = [lines_of(words) for words in cells]
    several = [stack for stack in stacks if len(stack) > 1]
    stacked = any(sum(bool(_VALUE.match(line[0].text)) for line in stack) > 1 for stack in several)
    labelled = len(several) > 1 and all(len(line) < 6 for stack in several for line in stack)
    has_value = any(_VALUE.match(line[0].text) for stack in stacks for line in stack)
    if len({id(words) for words, stack in zip(cells, stacks, strict=True) if len(stack) > 1}) > 1 and (
        stacked or (labelled and has_value and len(several[0]) > 2)
    ):
        for line in lines_of({id(word): word for words in cells for word in words}.values()):
            yield [_cell_text([[word for word in line if word in words]]) for words in cells]
    else:
        yield [_cell_text(stack) for stack in stacks]


def _cell_text(lines: list[Line]) -> str:
    """A semicolon keeps two numbers from reading as one with a thousands space."""
    text = ""
    for phrase in (phrase for line in lines if line for phrase in _phrases(line, GUTTER)):
        text += ("; " if text[-1:].isdigit() and phrase.text[0].isdigit() else " ") + phrase.text
    return text.strip()


def _row_text(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _free_lines(lines: list[Line], doubts: list[str]) -> Iterator[str]:
    """Lines with wide gaps, and short ones between them, are a table that the model missed."""
    lines = [_phrases(line, GUTTER) for line in lines]
    gapped = [False, *(len(line) > 1 for line in lines), False]
    in_table = [
        here or (above and below and line[0].text.count(" ") < 4)
        for line, above, here, below in zip(lines, gapped, gapped[1:], gapped[2:], strict=False)
    ]
    for is_table, group in groupby(zip(lines, in_table, strict=True), key=lambda pair: pair[1]):
        rows = [line for line, _ in group]
        columns = _columns(rows) if is_table and len(rows) > 1 else []
        if len(columns) >= max(2, *map(len, rows)):
            doubts += map(_unplaced, _between_rows(rows))
            for row in rows:
                yield _row_text([_cell_text([[p for p in row if a <= p.left <= b]]) for a, b in columns])
            continue
        yield from (" | ".join(phrase.text for phrase in row) for row in rows)
        gaps = [row for row in rows if len(row) < max(map(len, rows)) and _VALUE.match(row[-1].text)]
        if len(rows) > 2 and gaps:
            doubts.append(_unplaced(gaps[0][-1]))


def _columns(rows: list[Line]) -> list[list[float]]:
    """Left and right of each stretch in which any row has words."""
    columns: list[list[float]] = []
    for phrase in sorted((phrase for row in rows for phrase in row), key=lambda phrase: phrase.left):
        if columns and phrase.left < columns[-1][1]:
            columns[-1][1] = max(columns[-1][1], phrase.right)
        else:
            columns.append([phrase.left, phrase.right])
    return columns
