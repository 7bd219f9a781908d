"""An author's PDF, read page by page as a person would see it, with what stays doubtful."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

import pymupdf

from biogasbench.tasks.documents.columns import LastTable, unplaced
from biogasbench.tasks.documents.forms import drawn_boxes, take_fields, write_field
from biogasbench.tasks.documents.layout import find_regions, with_region
from biogasbench.tasks.documents.lines import diagram_labels, fact_boxes, merged_values
from biogasbench.tasks.documents.regions import VALUE, Region, lines_of
from biogasbench.tasks.documents.transcription import region_text
from biogasbench.tasks.documents.words import Prints, Word, words_on

LARGE_SHEET = 1300
"""Points. A page that is longer than this, as A2 is, is taken for a drawing."""
STAMP_CHARACTERS = 200
"""A scan may carry this much real text, such as a date or the scanner's name."""
FIGURE_SHARE = 0.15
"""Of a page. A smaller picture is taken for a logo."""

_UNREADABLE = re.compile("[\x00-\x1f\ufffd\ue000-\uf8ff]")
_TWO_NUMBERS = re.compile(r"(?!\d{1,3} \d{3}\b)[1-9][\d.,]*\d \d[\d.,]*\d\D{0,2}")
"""Of two digits or more each, and not one number with a thousands space."""


class Reading(NamedTuple):
    text: str = ""
    needs_picture: bool = False
    """Text cannot stand for the page: it is a scan or a drawing."""
    doubts: tuple[str, ...] = ()


def read_pages(document: Any) -> Iterator[Reading]:
    """Changes `document`: its fields and annotations become part of the pages, which are turned upright."""
    comments = [list(_comments(page)) for page in document]
    fields = [take_fields(page) for page in document]
    document.bake()
    for page in document:
        turn = _turn_upright(page)
        for box, value, ground in fields[page.number]:
            write_field(page, box * turn, value, ground)
    last = LastTable()
    with pymupdf.open(stream=document.tobytes()) as textless:
        for page, bare in zip(document, textless, strict=True):
            bare.add_redact_annot(bare.rect, fill=False, cross_out=False)
            bare.apply_redactions(pymupdf.PDF_REDACT_IMAGE_NONE, pymupdf.PDF_REDACT_LINE_ART_NONE)
            yield _read(page, Prints(page, bare), comments[page.number], last)


def _comments(page: Any) -> Iterator[str]:
    for note in page.annots():
        if note.type[1] != "FreeText" and re.search(r"\d", content := note.info["content"]):
            yield f"the comment {content[:30]!r} is not part of the text"


def _turn_upright(page: Any) -> Any:
    """So that most of the text runs from left to right. Gives the matrix from old places to new ones."""
    directions = Counter[tuple[int, int]]()
    for span in page.get_texttrace():
        directions[round(span["dir"][0]), round(span["dir"][1])] += len(span["chars"])
    turns = {(0, -1): 90, (-1, 0): 180, (0, 1): 270}
    page.set_rotation(turns.get(max(directions, key=directions.__getitem__, default=(1, 0)), 0))
    turn = page.rotation_matrix
    if page.rotation:
        page.set_mediabox(page.rect * page.derotation_matrix * ~_unturned(page))
        page.remove_rotation()
    return turn


def _unturned(page: Any) -> Any:
    """From the file's coordinates to those of the page before its rotation."""
    rotation = page.rotation
    page.set_rotation(0)
    matrix = page.transformation_matrix
    page.set_rotation(rotation)
    return matrix


def _read(page: Any, prints: Prints, doubts: list[str], last: LastTable) -> Reading:
    if prints.is_blank:
        return Reading()
    paths = [path for path in page.get_drawings() if path["items"]]
    images = [page.rect & image["bbox"] for image in page.get_image_info()]
    shares = [abs(image) / abs(page.rect) for image in images]
    words = words_on(page, paths, prints, doubts)
    if sum(shares) > 0.5 and _length(words) < STAMP_CHARACTERS:
        recognised = words_on(page, paths, None, [])
        if _length(recognised) <= 2 * _length(words) + 10:  # what is struck out is no recognised text
            return Reading(_labels(words), needs_picture=True)
        words, shares = recognised, []
        doubts.append("it is a scan, and its text comes from character recognition, which may be wrong")
    text = "".join(word.text for word in words)
    unreadable = len(_UNREADABLE.findall(text))
    if not re.search(r"\w", text) or unreadable > len(text) / 3:
        return Reading(needs_picture=True)
    if max(page.rect.width, page.rect.height) > LARGE_SHEET:
        return Reading(_labels(words), needs_picture=True)
    if garbled := [word.text for word in words if len(word.text) > 1 and _UNREADABLE.search(word.text)]:
        doubts.append(f"its font does not say what all characters of {garbled[0][:30]!r} are")

    words += drawn_boxes(paths, words, prints)
    boxes = list(fact_boxes(paths, words))
    boxed = {id(word) for box in boxes for word in box.words}
    regions = find_regions(page, [word for word in words if id(word) not in boxed], len(paths))
    regions = reduce(with_region, boxes, regions)
    figures = [region for region in regions if region.kind == "picture" and _is_drawn(region, paths, images)]
    labels = diagram_labels(page, paths, words)
    is_drawing = 2 * max(_length(labels), sum(_length(figure.words) for figure in figures)) > _length(words)
    shares += [abs(pymupdf.Rect(figure.box)) / abs(page.rect) for figure in figures]
    # A picture that fills a page of real text is its letterhead.
    if labels or any(FIGURE_SHARE < share < 0.9 for share in shares):
        doubts.append("it holds a picture or drawing, which text cannot show")
    text = "\n\n".join(region_text(region, doubts, last) for region in regions if region.words)
    unruled = [word for region in regions if region.kind != "ruled" for word in region.words]
    doubts += map(unplaced, merged_values(paths, unruled))
    doubts += (unplaced(word) for word in words if VALUE.match(word.text) and word.text not in text)
    doubts += _pasted_over(page, [image for image in images if abs(image) < abs(page.rect) / 2], words)
    text = _UNREADABLE.sub(lambda match: "\n" if match[0] == "\n" else "\ufffd", text).replace("\xa0", " ")
    doubts += _crowded_cells(words, text)
    return Reading(text, needs_picture=True) if is_drawing else Reading(text, doubts=tuple(doubts))


def _pasted_over(page: Any, images: list[Any], words: list[Word]) -> Iterator[str]:
    """Such a picture is most likely the number's correction."""
    for left, top, right, bottom, text, *_ in page.get_text("words") if images else ():
        centre = pymupdf.Point(left + right, top + bottom) / 2
        if VALUE.match(text) and any(centre in image for image in images):
            level = [word for word in words if top < word.middle < bottom]
            if not any(word.left < right and left < word.right for word in level):
                yield f"a picture covers the number {text[:30]!r}"


def _crowded_cells(words: list[Word], text: str) -> list[str]:
    """Numbers that the file places one by one, but so close together that the text has them in one cell."""
    pairs = [
        f"{word.text} {following.text}"
        for line in lines_of(words)
        for word, following in pairwise(line)
        if not following.spaced and following.left - word.right > word.size / 5
    ]
    crowded = [pair for pair in pairs if _TWO_NUMBERS.fullmatch(pair) and pair in text]
    return [f"the numbers {pair[:30]!r} stand too close to tell their cells" for pair in crowded[:1]]


def _is_drawn(figure: Region, paths: list[dict[str, Any]], images: list[Any]) -> bool:
    """The model also takes text under a watermark for a figure."""
    box = pymupdf.Rect(figure.box)
    near = [path for path in paths if box.intersects(path["rect"] + (-1, -1, 1, 1))]
    strokes = sum(len(path["items"]) for path in near if max(path["rect"].width, path["rect"].height) > 30)
    return strokes >= 4 or len(near) > 20 or any(abs(box & image) > abs(box) / 3 for image in images)


def _length(words: list[Word]) -> int:
    return sum(len(word.text) for word in words)


def _labels(words: list[Word]) -> str:
    """Of a page that also goes as a picture, which shows what belongs together."""
    lines = (Region((0, 0, 0, 0), words=line) for line in lines_of(words))
    return "\n".join(region_text(line, [], LastTable()) for line in lines)
