"""Form fields and check boxes, written onto the page as text so that they are read where they stand."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pymupdf

from biogasbench.tasks.documents.words import Prints, Word

TICKED, UNTICKED = "[x]", "[ ]"
_HIDDEN = (1, 3)
"""Values of `field_display` for fields that no printout shows."""


def take_fields(page: Any) -> list[tuple[Any, str, Any]]:
    """Removes the fields, and gives the place, value and ground colour of each.

    Their stored look is no use: it may be missing or stale, space digits apart, or draw a tick as "4".
    """
    fields = []
    widget = page.first_widget
    while widget:
        if (value := _value(widget)) is None:
            widget = widget.next
            continue
        if value and widget.field_display not in _HIDDEN:
            fields.append((widget.rect, value, widget.fill_color))
        widget = page.delete_widget(widget)
    return fields


def _value(widget: Any) -> str | None:
    value = widget.field_value
    match widget.field_type_string:
        case "CheckBox" | "RadioButton":
            kind, state = widget.parent.parent.xref_get_key(widget.xref, "AS")
            ticked = state != "/Off" if kind == "name" else value == widget.on_state()
            return TICKED if ticked else UNTICKED
        case "Text" | "ComboBox" | "ListBox":
            names = dict(choice for choice in widget.choice_values or () if not isinstance(choice, str))
            chosen = value if isinstance(value, list | tuple) else [value or ""]
            return ", ".join(names.get(each, each) for each in chosen).strip()
    return None


def write_field(page: Any, box: Any, value: str, ground: Any) -> None:
    if ground:
        page.draw_rect(box, color=None, fill=ground)
    font, writer = pymupdf.Font("helv"), pymupdf.TextWriter(page.rect)
    lines = value.replace(" ]", "\xa0]").splitlines()
    widest = max(font.text_length(line, 1) for line in lines)
    size = min(10, box.height / len(lines) / 1.1, box.width / max(widest, 1))
    top = box.y0 + (min(box.height, 24 * len(lines)) - 1.1 * size * len(lines)) / 2
    for number, line in enumerate(lines):
        writer.append((box.x0, top + size * (0.85 + 1.1 * number)), line, font, size)
    writer.write_text(page)


def drawn_boxes(paths: list[dict[str, Any]], words: list[Word], prints: Prints) -> Iterator[Word]:
    """Small squares and circles right before a word or after one, as a printed or flattened form has them."""
    found: list[Any] = []
    solid, empty = [], set()
    for path in paths:
        box = path["rect"]
        closed = len(path["items"]) >= 3 or path["items"][0][0] in ("re", "qu")
        if not (closed and 5 < box.width < 17 and abs(box.width - box.height) < 1):
            continue
        if any(box.intersects(other) for other in found):
            continue
        level = [word for word in words if box.y0 < word.middle < box.y1]
        inside = [word for word in level if word.left < box.x1 - 1 and word.right > box.x0 + 1]
        before = any(-1 < word.left - box.x1 < 2 * box.width for word in level)
        after = any(-1 < box.x0 - word.right < 20 * box.width for word in level)
        if inside or not (before or after):
            continue
        margin = box.width / 4
        inner = prints.ground(box.x0 + margin, box.y0 + margin, box.x1 - margin, box.y1 - margin)
        outer = prints.ground(box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1)
        if not inner.size or np.ptp(outer) < 40:
            continue
        found.append(box)
        if np.ptp(inner) > 60:
            yield _box_word(box, TICKED)
        elif inner.min() > 200:
            empty.add(round(box.width))
            yield _box_word(box, UNTICKED)
        else:
            solid.append(box)
    # A solid one is a bullet, unless there are empty ones of its size.
    yield from (_box_word(box, TICKED) for box in solid if round(box.width) in empty)


def _box_word(box: Any, text: str) -> Word:
    return Word(box.x0, box.x1, box.y1 - box.height / 4, box.height, text)
