"""Pictures and PDFs, checked and turned into what a model is sent. `where` names the file in errors."""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.documents.reading_order import page_text
from biogasbench.tasks.documents.shown import Image, TaskInput, View

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP", "AVIF")
MAX_PIXELS = 64_000_000
MAX_PAGES = 20
MAX_CHARACTERS = 200_000

# In base64, one picture must stay under the providers' 5 MB, and all pages under their 32 MB for a request.
PICTURE_EDGE, PICTURE_BYTES = 2000, 3_500_000
PAGE_EDGE, PAGE_BYTES = 1568, 1_000_000

_PDF_LOCK = threading.Lock()


def read_picture(data: bytes, where: object) -> Image:
    """The picture upright, opaque and small enough to send. One that is all this already goes as it is."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about sizes that are refused next, and odd EXIF tags
            picture = Pillow.open(io.BytesIO(data), formats=FORMATS)
            if picture.width * picture.height > MAX_PIXELS:
                raise Pillow.DecompressionBombError
            # A phone's JPEG holds previews as further frames, which makes it an MPO.
            if picture.format != "MPO" and getattr(picture, "is_animated", False):
                raise InputError(f"{where}: holds several pictures; save the one that shows the plant as PNG")
            small = max(picture.size) <= PICTURE_EDGE and len(data) <= PICTURE_BYTES
            picture.draft(None, (PICTURE_EDGE, PICTURE_EDGE))
            picture.load()
            plain = picture.mode in ("RGB", "L") and not (picture.has_transparency_data or picture.getexif())
            if small and plain and picture.format in ("PNG", "JPEG"):
                return Image(media_type="image/png" if picture.format == "PNG" else "image/jpeg", data=data)
            if picture.mode in ("RGB", "RGBA", "CMYK"):  # before any copy is made; other modes scale badly
                picture.thumbnail((PICTURE_EDGE, PICTURE_EDGE), Pillow.Resampling.LANCZOS)
            ImageOps.exif_transpose(picture, in_place=True)
            opaque = _opaque(picture)
    except Pillow.DecompressionBombError:
        raise InputError(f"{where}: more than {MAX_PIXELS / 1e6:g} megapixels; scale it down") from None
    except UnidentifiedImageError:
        raise InputError(f"{where}: not a readable picture or PDF; save it as PNG, JPEG or PDF") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise InputError(f"{where}: the picture is damaged ({error}); export it again") from None
    opaque.thumbnail((PICTURE_EDGE, PICTURE_EDGE), Pillow.Resampling.LANCZOS)
    return _encode(opaque, PICTURE_BYTES)


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def show_pdf(data: bytes, where: object, view: View) -> TaskInput:
    if view.pdf_as_document:
        return TaskInput(pdfs=(data,))
    if view.pdf_as_image:
        return TaskInput(images=pdf_pages(data, where), pdfs=(data,))
    return TaskInput(text=pdf_text(data, where), pdfs=(data,))


def pdf_text(data: bytes, where: object) -> str:
    """The text of all pages in reading order. Cells that share a row are joined by " | "."""
    with _open_pdf(data, where) as (pymupdf, document):
        pages: list[str] = []
        for page in document:
            # Without the flags that preserve them, ligatures and odd spaces become plain characters.
            pages.append(page_text(page.get_text("dict", flags=pymupdf.TEXT_MEDIABOX_CLIP)["blocks"]))
            if sum(map(len, pages)) > MAX_CHARACTERS:
                raise InputError(f"{where}: more than {MAX_CHARACTERS:,} characters; keep fewer pages")
    if not any(re.search(r"\w", page) for page in pages):
        raise InputError(
            f"{where}: the PDF has no text, as in a scan; run OCR on it, or give it as a picture"
        )
    return "\n\n".join(f"--- {number}/{len(pages)} ---\n{page}" for number, page in enumerate(pages, 1))


def pdf_pages(data: bytes, where: object) -> tuple[Image, ...]:
    pictures = []
    with _open_pdf(data, where) as (pymupdf, document):
        for page in document:
            zoom = (PAGE_EDGE - 1) / max(page.rect.width, page.rect.height)  # MuPDF rounds up
            pixels = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom))
            picture = Pillow.frombytes("RGB", (pixels.width, pixels.height), pixels.samples)
            pictures.append(_encode(picture, PAGE_BYTES))
    return tuple(pictures)


@contextmanager
def pdf_library() -> Iterator[Any]:
    """PyMuPDF, which is not thread-safe, for one thread at a time."""
    with _PDF_LOCK:
        import pymupdf

        pymupdf.TOOLS.mupdf_display_errors(False)  # they would go to standard output
        pymupdf.TOOLS.reset_mupdf_warnings()
        yield pymupdf


@contextmanager
def _open_pdf(data: bytes, where: object) -> Iterator[tuple[Any, Any]]:
    damaged = InputError(f"{where}: the PDF is damaged or cut off; export it again")
    with pdf_library() as pymupdf:
        try:
            with pymupdf.open(stream=data, filetype="pdf") as document:
                if document.needs_pass:
                    raise InputError(f"{where}: the PDF is encrypted; save a copy without the password")
                # MuPDF mends what it can. That is harmless for a wrong index, but not for a missing end.
                if not document.page_count or (document.is_repaired and b"%%EOF" not in data[-1024:]):
                    raise damaged
                if document.page_count > MAX_PAGES:
                    raise InputError(f"{where}: more than {MAX_PAGES} pages; keep those on the plant")
                yield pymupdf, document
        except (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase):
            raise damaged from None
        if re.search("zlib error|page may not be correct", pymupdf.TOOLS.mupdf_warnings()):
            raise damaged


def _opaque(picture: Pillow.Image) -> Pillow.Image:
    if picture.mode.startswith("I;16"):  # a plain conversion would clip nearly every grey to white
        picture = picture.convert("I").point(lambda value: value / 257)
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    layer, paper = picture.convert("RGBA"), Pillow.new("RGB", picture.size, "white")
    paper.paste(layer, mask=layer)
    return paper


def _encode(picture: Pillow.Image, limit: int) -> Image:
    """PNG keeps lines sharp. A photo that is too large for it becomes the best JPEG that fits."""
    picture.info.clear()
    picture.save(png := io.BytesIO(), "PNG")
    if png.tell() <= limit:
        return Image(media_type="image/png", data=png.getvalue())
    for quality in (90, 75, 50, 25):
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=quality)
        if jpeg.tell() <= limit:
            break
    return Image(media_type="image/jpeg", data=jpeg.getvalue())
