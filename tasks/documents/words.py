"""The words that a reader sees on an upright PDF page: none that is painted over or struck out.

Lengths are in points. Those that depend on the type are multiples of its size.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
import pymupdf
from numpy.typing import NDArray

_PRINT_EDGE = 2400
_CONTRAST = 24
"""Of 255. Text that changes the page by less than this cannot be seen."""
_RAISED = str.maketrans("0123456789+-−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SYMBOLS = {
    "wingdings": {
        "\xa8": "☐",
        "o": "☐",
        "q": "☐",
        "x": "☒",
        "\xfd": "☒",
        "\xfe": "☑",
        "\xfc": "✓",
        "\xfb": "✗",
    },
    "zapfdingbats": {
        "3": "✓",
        "4": "✔",
        "5": "✕",
        "6": "✖",
        "7": "✗",
        "8": "✘",
        "l": "●",
        "n": "■",
        "o": "☐",
    },
    "symbol": {"\xb7": "•", "\xb0": "°", "\xb1": "±", "-": "−"},
}
"""Fonts that put their own signs in the place of letters and digits."""


@dataclass(slots=True)
class Word:
    """Or a glyph, or several words on a line."""

    left: float
    right: float
    base: float
    size: float
    text: str
    spaced: bool = True
    """Whether the file has a space before it."""

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return self.base - 0.33 * self.size

    @property
    def core(self) -> tuple[float, float, float, float]:
        """A box that every letter and digit leaves ink in, and its neighbours do not."""
        margin = (self.right - self.left) / 5
        return (
            self.left + margin,
            self.base - 0.55 * self.size,
            self.right - margin,
            self.base - 0.1 * self.size,
        )


class Prints:
    """A page rendered with and without its text, to see what the text adds."""

    def __init__(self, page: Any, bare: Any) -> None:
        self._zoom = min(2.5, _PRINT_EDGE / max(page.rect.width, page.rect.height))
        self._whole, self._bare = self._render(page), self._render(bare)
        self._kept_text = bool(bare.get_text().strip())  # MuPDF cannot take out text of every kind

    def _render(self, page: Any) -> NDArray[np.uint8]:
        pixels = page.get_pixmap(matrix=pymupdf.Matrix(self._zoom, self._zoom))
        return np.frombuffer(pixels.samples, np.uint8).reshape(pixels.height, pixels.width, 3)

    def _at(self, *box: float) -> tuple[slice, slice]:
        left, top, right, bottom = (max(int(edge * self._zoom), 0) for edge in box)
        return slice(top, bottom + 1), slice(left, right + 1)

    def ground(self, *box: float) -> NDArray[np.int16]:
        """Without text, in grey."""
        grey: NDArray[np.int16] = self._bare[self._at(*box)].sum(axis=2, dtype=np.int16) // 3
        return grey

    def shows_text(self, *box: float) -> bool:
        whole, bare = self._whole[at := self._at(*box)].astype(np.int16), self._bare[at]
        return bool(np.abs(whole - (whole[:1, :1] if self._kept_text else bare)).max(initial=0) > _CONTRAST)

    @property
    def is_blank(self) -> bool:
        return bool(self._whole.min() >= 255 - _CONTRAST)


def words_on(page: Any, paths: list[dict[str, Any]], prints: Prints | None, doubts: list[str]) -> list[Word]:
    """Without `prints`, invisible text counts too. A line that is not level comes as one word."""
    covered = _overwritten(page) if prints else Counter()
    glyphs, turned, drawn = [], [], 0
    for block in page.get_text("rawdict", flags=pymupdf.TEXT_MEDIABOX_CLIP)["blocks"]:
        for line in block["lines"]:
            if line["dir"][0] > 0.995:
                line_glyphs = list(_glyphs(line, covered, prints is None))
                drawn += sum(glyph.text.isalnum() for glyph in line_glyphs)
                glyphs += _visible(line_glyphs, prints, doubts)
            elif (text := _plain(line)) and (not prints or prints.shows_text(*line["bbox"])):
                left, top, right, bottom = line["bbox"]
                size, slanted = line["spans"][0]["size"], min(map(abs, line["dir"])) > 0.1
                if slanted and size > 20:  # a watermark, which belongs to no line that it crosses
                    left, right, top, bottom, size = 0, 1, page.rect.height, page.rect.height, 1
                turned.append(Word(left, right, (top + bottom) / 2 + 0.33 * size, size, text))
    if drawn > max(2 * len(glyphs), 200):
        doubts.append("most of its text cannot be seen, and was left out")
    if prints:
        glyphs = _not_struck(glyphs, paths, prints, doubts)
    runs = _runs(glyphs)
    doubts += _stacked_fractions(runs)
    return _joined(runs, doubts) + turned


def _plain(line: dict[str, Any]) -> str:
    return " ".join("".join(char["c"] for span in line["spans"] for char in span["chars"]).split())


def _key(text: str, origin: tuple[float, float]) -> tuple[str, float, float]:
    return text, round(origin[0], 1), round(origin[1], 1)


def _overwritten(page: Any) -> Counter[tuple[str, float, float]]:
    """Glyphs under a patch that has new text on it. Their place shows ink, but it is not theirs."""
    chars = [(span, char) for span in page.get_texttrace() for char in span["chars"] if char[0] > 32]
    if not chars:
        return Counter()
    order, size, left, right, base = np.array(
        [(span["seqno"], span["size"], char[3][0], char[3][2], char[2][1]) for span, char in chars]
    ).T
    x, y, reach = (left + right) / 2, base - size / 3, (right - left) * 0.3
    hidden: set[int] = set()
    for turn, (kind, (x0, y0, x1, y1)) in enumerate(page.get_bboxlog()):
        if kind in ("fill-path", "fill-image") and min(x1 - x0, y1 - y0) > 3:
            under = np.flatnonzero((order < turn) & (x0 < x) & (x < x1) & (y0 < y) & (y < y1))
            over = np.flatnonzero(order > turn) if under.size else under
            for old in under if over.size else ():
                beside = (left[over] > x[old] + reach[old]) | (right[over] < x[old] - reach[old])
                if (~beside & (abs(y[over] - y[old]) < 0.35 * (size[over] + size[old]))).any():
                    hidden.add(int(old))
    return Counter(_key(chr(chars[index][1][0]), chars[index][1][2]) for index in hidden)


def _glyphs(line: dict[str, Any], covered: Counter[tuple[str, float, float]], all: bool) -> Iterator[Word]:
    spaced = False
    for span in line["spans"]:
        font = re.sub("[^a-z]", "", span["font"].lower())
        symbols = next((signs for name, signs in _SYMBOLS.items() if font.startswith(name)), None)
        height = span["bbox"][3] - span["bbox"][1]
        size = span["size"] if height < 4 * span["size"] else height  # bitmap fonts state no true size
        for char in span["chars"] if all or span["alpha"] else ():
            text = char["c"]
            if covered and covered[key := _key(text, char["origin"])]:
                covered[key] -= 1
            elif text.isspace():
                spaced = spaced or not char["synthetic"]
            else:
                if symbols:
                    text = chr(ord(text) - 0xF000) if "\uf020" <= text <= "\uf0ff" else text
                    text = symbols.get(text, text)
                yield Word(char["bbox"][0], char["bbox"][2], char["origin"][1], size, text, spaced)
                spaced = False


def _visible(glyphs: list[Word], prints: Prints | None, doubts: list[str]) -> list[Word]:
    def shows(glyph: Word) -> bool:
        left, top, right, bottom = glyph.core
        if not (glyph.text.isascii() and glyph.text.isalnum()) or right - left < glyph.size / 20:
            top, bottom = glyph.base - glyph.size * 0.8, glyph.base + glyph.size / 5
            left, right = (left, right) if right - left >= glyph.size / 20 else (left - 2, right + 2)
        return prints is None or prints.shows_text(left, top, right, bottom)

    # A combining stroke strikes out the glyph before it. An underscore under a value is a form's line.
    text = "".join(glyph.text[0] for glyph in glyphs)
    gone = {at for match in re.finditer(".[\u0335\u0336]|_{3,}", text) for at in range(*match.span())}
    seen = [shows(glyph) for glyph in glyphs]
    for at, (glyph, following) in enumerate(pairwise(glyphs)):
        in_number = (glyph.text + following.text).isdigit() and _gap(glyph, following) < 0.1 * glyph.size
        if in_number and seen[at] != seen[at + 1]:
            doubts.append(f"a number in {text[max(at - 10, 0) : at + 10]!r} is partly hidden")
    return [glyph for at, glyph in enumerate(glyphs) if seen[at] and at not in gone]


def strokes(paths: list[dict[str, Any]]) -> Iterator[tuple[float, float, float, float]]:
    """Left, right, middle and height of each line, thin bar or scribble."""
    for path in paths:
        boxes = [pymupdf.Rect(item[1], item[2]).normalize() for item in path["items"] if item[0] == "l"]
        if len(path["items"]) > 2:  # an outline's slanted edges strike nothing
            boxes = [box for box in boxes if box.height < 1]
        boxes += [item[1] for item in path["items"] if item[0] == "re" and item[1].height < 2.5]
        is_scribble = path["type"] == "s" and path["items"][0][0] in "lc" and path["rect"].height < 6
        for box in [path["rect"]] if is_scribble or path["rect"].height < 2.5 else boxes:
            if box.width > max(3, box.height / 2):
                yield box.x0, box.x1, (box.y0 + box.y1) / 2, box.height


def _not_struck(
    glyphs: list[Word], paths: list[dict[str, Any]], prints: Prints, doubts: list[str]
) -> list[Word]:
    if not glyphs:
        return []
    x, y, size = np.array([(glyph.centre, glyph.middle, glyph.size) for glyph in glyphs]).T
    struck: set[int] = set()
    crossed: list[list[int]] = []
    for left, right, middle, height in strokes(paths):
        level = (abs(y - middle) < 0.2 * size) & (height < 2 * size)
        hit = np.flatnonzero(level & (left < x) & (x < right))
        if not hit.size:
            continue
        ground = prints.ground(left, middle - 3, right, middle + 3)
        # The edge of a coloured ground is no line: it has the same colour on one side.
        if not ground.size or np.median(_ridge(ground)) < _CONTRAST * (height < 2.5):
            continue
        overhang = max(x[hit].min() - left, right - x[hit].max())
        whole_row = hit.size == level.sum() and overhang < (right - left) / 3
        if overhang < 2 * size[hit].max() or whole_row:
            struck.update(hit)
        else:
            crossed.append(list(hit))
    for hit_glyphs in crossed:
        if not struck.issuperset(hit_glyphs):
            text = "".join(glyphs[index].text for index in hit_glyphs)
            doubts.append(f"a line runs through {text[:30]!r}, which was kept but may be struck out")
    return list(_without(glyphs, struck))


def _without(glyphs: list[Word], struck: set[int]) -> Iterator[Word]:
    """What follows struck text takes over its room, since a gap would read as the border of a cell."""
    hole: Word | None = None
    for index, glyph in enumerate(glyphs):
        follows = hole and _distance(hole, glyph) < 0.2 and -1 < glyph.left - hole.right < glyph.size * 0.7
        if hole and follows:
            apart = hole.spaced or glyph.spaced or glyph.left - hole.right > 0.15 * glyph.size
            glyph = replace(glyph, left=hole.left, spaced=apart)
        hole = glyph if index in struck else None
        if not hole:
            yield glyph


def _ridge(ground: NDArray[np.int16]) -> NDArray[np.int16]:
    """For each column of pixels, how far it departs from both its ends."""
    ridge: NDArray[np.int16] = np.minimum(abs(ground - ground[0]), abs(ground - ground[-1])).max(axis=0)
    return ridge


def _runs(glyphs: Iterable[Word]) -> list[Word]:
    """Glyphs that follow each other in the file and on the page, in one size."""
    runs: list[Word] = []
    for glyph in glyphs:
        last = runs[-1] if runs else None
        if (
            last
            and not glyph.spaced
            and _is_set_alike(last, glyph)
            and -0.35 * last.size < _gap(last, glyph) < 0.15 * last.size
        ):
            last.left, last.right = min(last.left, glyph.left), max(last.right, glyph.right)
            last.text += glyph.text
        elif last and len(runs) > 1 and _is_next_mark(runs[-2], last, glyph):
            last.text, last.right = f"{last.text} {glyph.text}", glyph.right
        else:
            runs.append(glyph)
    return runs


def _is_set_alike(run: Word, glyph: Word) -> bool:
    return abs(glyph.base - run.base) + abs(glyph.size - run.size) < 0.05 * run.size


def _is_next_mark(word: Word, mark: Word, glyph: Word) -> bool:
    """As the 2 in a raised "1, 2"."""
    is_raised = mark.base < word.base and _is_mark(word, mark)
    return is_raised and _is_set_alike(mark, glyph) and 0 < _gap(mark, glyph) < 0.6 * mark.size


def _stacked_fractions(runs: list[Word]) -> Iterator[str]:
    """The upper figure would pass for a footnote's mark, and the lower for a line of its own."""
    for before, upper, lower in zip(runs, runs[1:], runs[2:], strict=False):
        small = max(upper.size, lower.size) < 0.85 * before.size and _distance(before, upper) < 0.55
        stacked = abs(upper.centre - lower.centre) < upper.size / 2 and 0.7 < _distance(upper, lower) < 1.3
        if small and stacked and (upper.text + lower.text).isdigit():
            yield f"the fraction {upper.text}/{lower.text} is set on two lines"


def _gap(word: Word, following: Word) -> float:
    backwards = unicodedata.bidirectional(following.text[0]) in ("R", "AL")
    return word.left - following.right if backwards else following.left - word.right


def _joined(runs: list[Word], doubts: list[str]) -> list[Word]:
    """Runs that touch are one word, in whatever order they were drawn."""
    words: list[Word] = []
    within_reach: list[Word] = []
    for run in sorted(runs, key=lambda run: run.left):
        within_reach = [word for word in within_reach if run.left - word.right < 0.15 * word.size]
        level = [word for word in within_reach if _distance(word, run) < 0.55 or _is_mark(word, run)]
        word = min(level, key=lambda word: _distance(word, run), default=None)
        overlaps = word and word.right - run.left > min(0.35 * run.size, 0.8 * (run.right - run.left))
        if word and overlaps and _is_printed_twice(word, run):
            if len(run.text) > len(word.text):
                word.text, word.right = run.text, run.right
            continue
        if word and overlaps and re.search(r"\d", word.text + run.text) and _distance(word, run) < 0.35:
            doubts.append(f"{word.text[:30]!r} and {run.text[:30]!r} are printed over each other")
        if word and not overlaps and not run.spaced:
            _append(word, run)
        else:
            words.append(new := replace(run))
            within_reach.append(new)
    return words


def _is_mark(word: Word, run: Word) -> bool:
    """Small type right behind a word may stand far above or below it."""
    touches = abs(run.left - word.right) < 0.15 * word.size
    return touches and run.size < 0.85 * word.size and len(run.text) < 5 and _distance(word, run) < 0.75


def _is_printed_twice(word: Word, run: Word) -> bool:
    """As some programs make type bold."""
    longer = run.text.startswith(word.text) and run.left - word.left < 0.1 * run.size
    return _distance(word, run) < 0.15 and (run.text in word.text or longer)


def _distance(word: Word, other: Word) -> float:
    return abs(word.middle - other.middle) / max(word.size, other.size, 0.1)


def _append(word: Word, run: Word) -> None:
    """A raised mark keeps its height in the text, so that it never reads as one more digit."""
    rise = (word.base - run.base) / max(word.size, run.size)
    if rise > 0.12:
        word.text += _raised(run.text)
    elif rise < -0.12 and run.size > 1.1 * word.size:
        word.text, word.base, word.size = _raised(word.text) + run.text, run.base, run.size
    elif run.size < 0.85 * word.size and rise < -0.05:
        word.text += run.text.translate(_LOWERED)
    else:
        word.text += run.text
    word.right = max(word.right, run.right)


def _raised(text: str) -> str:
    raised = text.translate(_RAISED)
    return f"^({text.strip('()')})" if re.search("[A-Za-z]", raised) else raised
