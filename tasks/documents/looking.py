"""A region of a task's picture or PDF page, cut from the full-size source."""

import io
from collections.abc import Sequence

from biogasbench.tasks.documents.shown import Image, View

LOOK_EDGE = 1024
"""Pixels. No provider scales a picture of this size down."""
MAX_ENLARGEMENT = 4


class BadLookError(Exception):
    """There is no such picture. That is the fault of whoever looks, and not of the file."""


def cut_out(
    files: Sequence[bytes], picture: int, box: tuple[float, float, float, float], view: View
) -> Image:
    """`picture` counts from 1 through `files`, in which each page of a PDF is one. `box` holds fractions."""
    from PIL import Image as Pillow

    from biogasbench.tasks.documents import media

    edge = min(LOOK_EDGE, view.max_image_edge or LOOK_EDGE)
    pictures = [
        image.data
        for data in files
        for image in (media.pdf_pages(data, "") if media.is_pdf(data) else [media.read_picture(data, "")])
    ]
    if picture > len(pictures):
        raise BadLookError(f"picture: this task has {len(pictures)}")
    whole = Pillow.open(io.BytesIO(pictures[picture - 1])).convert("RGB")
    left, top, right, bottom = (part * size for part, size in zip(box, whole.size * 2, strict=True))
    scale = min(edge / max(right - left, bottom - top), MAX_ENLARGEMENT)
    size = max(round((right - left) * scale), 1), max(round((bottom - top) * scale), 1)
    whole.resize(size, Pillow.Resampling.LANCZOS, (left, top, right, bottom)).save(png := io.BytesIO(), "PNG")
    return Image(media_type="image/png", data=png.getvalue())
