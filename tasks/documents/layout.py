"""A PDF page's regions in reading order, each with its words.

PyMuPDF finds the structure: tables with rules by their lines, and all else with its layout model. We only
put whole words into the boxes that it finds. So no number is split or lost, or comes back from under a patch.
"""

import json
import os
from itertools import pairwise
from typing import Any

from biogasbench.tasks.documents.regions import (
    GUTTER,
    NARROW_GUTTER,
    SPACE,
    VALUE,
    Line,
    Region,
    area,
    by_cell,
    holds,
    is_unruled_table,
    lines_of,
    phrases_of,
)
from biogasbench.tasks.documents.shown import Box
from biogasbench.tasks.documents.words import Word

MAX_TABLE_PATHS = 8000
"""A page with more lines than this is no table, and searching it for one takes minutes."""


def find_regions(page: Any, words: list[Word], paths: int) -> list[Region]:
    """In reading order. Each word is in exactly one."""
    tables = []
    for table in _ruled_tables(page) if 0 < paths <= MAX_TABLE_PATHS else ():
        table.words = [word for word in words if holds(table.box, word)]
        if _rules_part_the_words(table):
            tables.append(table)
            words = [word for word in words if not holds(table.box, word)]
    lines = lines_of(words)
    if _side_by_side([phrase for line in lines for phrase in phrases_of(line, NARROW_GUTTER)]):
        regions = _modelled_regions(page)
        for table in tables:
            regions = with_region(regions, table)
        return _filled(regions, lines)
    bands = sorted(tables + [Region(_box(line), words=line) for line in lines], key=lambda band: band.box[1])
    regions = []
    for band in bands:
        if regions and regions[-1].kind == band.kind == "text":
            regions[-1].words += band.words
        else:
            regions.append(band)
    return regions


def _side_by_side(phrases: list[Word]) -> bool:
    """`phrases` run from top to bottom. If none has a neighbour, there is nothing for a model to decide."""
    return any(
        abs(one.middle - other.middle) < 1.5 * one.size and (one.right < other.left or other.right < one.left)
        for one, other in pairwise(phrases)
    )


def _box(words: Line) -> Box:
    left, right = min(word.left for word in words), max(word.right for word in words)
    return left, min(w.base - w.size for w in words), right, max(w.base + w.size / 4 for w in words)


def _ruled_tables(page: Any) -> list[Region]:
    """The smallest first, so that a table keeps its words from a frame around it.

    A single row is no table: it is the shaded head, or every second row, of one without rules.
    """
    found = page.find_tables(use_layout=False, strategy="lines").tables
    tables = [Region(t.bbox, "ruled", list(t.cells)) for t in found if t.col_count > 1 and t.row_count > 1]
    return sorted(tables, key=lambda table: area(table.box))


def _rules_part_the_words(table: Region) -> bool:
    """Not if they leave words outside all cells, or if one cell holds other cells or columns of its own."""
    cells = by_cell(table.cells, table.words)
    if len(cells) < 3 or sum(map(len, cells.values())) < len(table.words):
        return False
    if sum(map(area, cells)) > 1.001 * area(table.box):
        return False
    return not any(
        sum(len(phrases) > 1 and bool(VALUE.match(phrases[-1].text)) for phrases in lines) > 1
        for words in cells.values()
        for lines in [[phrases_of(line, 1.5 * GUTTER) for line in lines_of(words)]]
    )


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


def with_region(regions: list[Region], new: Region) -> list[Region]:
    """Puts it after the last region that begins above it in its column."""
    left, top, right, _ = new.box
    above = [n for n, r in enumerate(regions, 1) if r.box[1] <= top and r.box[0] < right and left < r.box[2]]
    place = max(above, default=next((n for n, r in enumerate(regions) if r.box[1] > top), len(regions)))
    return [*regions[:place], new, *regions[place:]]


def _filled(regions: list[Region], lines: list[Line]) -> list[Region]:
    open_regions = sorted((r for r in regions if r.kind != "ruled"), key=lambda region: area(region.box))
    for line in lines:
        for phrase in phrases_of(line, SPACE):
            region = next((region for region in open_regions if holds(region.box, phrase)), None)
            if region is None:
                regions = with_region(regions, region := Region(_box([phrase]), "stray"))
            region.words.append(phrase)
    # The model may take a form's values for a column of their own. They belong to what stands before them.
    for region in sorted(regions, key=lambda region: region.box[0]):
        if region.words and not region.cells and (region.kind == "stray" or _is_values(region)):
            _hand_over(region, [other for other in regions if other is not region and other.kind != "ruled"])
    for table in filter(is_unruled_table, regions):
        _take_neighbouring_rows(table, [r for r in regions if r is not table and not r.cells])
    return _with_headings_in_place([region for region in regions if region.words or region.kind == "picture"])


def _take_neighbouring_rows(table: Region, others: list[Region]) -> None:
    """The model often leaves out a table's head or its last row."""
    lines = lines_of(word for other in others for word in other.words)
    for line in (*reversed(lines), *lines):  # upwards, then downwards
        left, top, right, bottom = _box(table.words)
        row = [word for word in line if left < word.right and word.left < right + 2 * word.size]
        touches = row and top - 2 * row[0].size < row[0].middle < bottom + 2 * row[0].size
        if touches and len(phrases_of(row, GUTTER)) > 1 and all(word.text.count(" ") < 4 for word in row):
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
    lines = [phrases_of(line, GUTTER) for line in lines_of(region.words)]
    short = all(phrase.text.count(" ") < 4 for line in lines for phrase in line)
    values = sum(bool(VALUE.match(line[0].text)) for line in lines)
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
