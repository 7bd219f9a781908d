"""Pictures and PDFs, checked and turned into what a model is sent. `where` names the file in errors."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PIL import Image as Pillow
from PIL import ImageOps

from biogasbench.tasks.base import InputError
from biogasbench.tasks.task import Image

MAX_PIXELS = 64_000_000
MAX_PAGES = 20
MAX_CHARACTERS = 200_000
SENT_EDGE = 2000
SENT_BYTES = 1_000_000
"""Twenty pictures of this size, in base64, fit into a request of 32 MB."""
PAGE_EDGE = 1568
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP", "AVIF")

_PDF_LOCK = threading.RLock()


def read_picture(data: bytes, where: object) -> Image:
    """The picture upright, opaque and small enough to send, without its metadata."""
    too_large = InputError(f"{where}: more than {MAX_PIXELS / 1e6:g} megapixels; scale the picture down")
    try:
        picture: Pillow.Image = Pillow.open(io.BytesIO(data), formats=FORMATS)
        if picture.width * picture.height > MAX_PIXELS:
            raise too_large
        picture.draft(None, (SENT_EDGE, SENT_EDGE))
        ImageOps.exif_transpose(picture, in_place=True)
        picture = _opaque(picture)
    except Pillow.DecompressionBombError:
        raise too_large from None
    except Pillow.UnidentifiedImageError:
        raise InputError(f"{where}: neither a PDF nor a picture; save it as PDF, PNG or JPEG") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{where}: the picture is damaged ({error}); export it again") from None
    picture.thumbnail((SENT_EDGE, SENT_EDGE), Pillow.Resampling.LANCZOS)
    return _encode(picture)


def _opaque(picture: Pillow.Image) -> Pillow.Image:
    if picture.mode.startswith("I;16"):
        picture = picture.convert("I").point(lambda value: value / 257)
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    layer, paper = picture.convert("RGBA"), Pillow.new("RGB", picture.size, "white")
    paper.paste(layer, mask=layer)
    return paper


def _encode(picture: Pillow.Image) -> Image:
    picture.info.clear()
    picture.save(png := io.BytesIO(), "PNG")
    if png.tell() <= SENT_BYTES:
        return Image(media_type="image/png", data=png.getvalue())
    for quality in (90, 75, 50, 25, 10):
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=quality)
        if jpeg.tell() <= SENT_BYTES:
            break
    return Image(media_type="image/jpeg", data=jpeg.getvalue())


@contextmanager
def pdf_library() -> Iterator[Any]:
    """PyMuPDF, for one thread at a time."""
    with _PDF_LOCK:
        import pymupdf

        pymupdf.TOOLS.mupdf_display_errors(False)
        yield pymupdf


def pdf_text(data: bytes, where: object) -> str:
    with pdf_library() as pymupdf, pymupdf.open(stream=data) as document:
        return "\n".join(page.get_text() for page in document)
