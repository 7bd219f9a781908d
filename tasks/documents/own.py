"""An input that its author supplies. Pillow and PyMuPDF load only when something is not in the cache."""

import hashlib
from pathlib import Path

from pydantic import Field

from biogasbench.tasks.common.base import Frozen, InputError, Language, Modality
from biogasbench.tasks.common.files import read_bytes
from biogasbench.tasks.documents.shown import DEFAULT_VIEW, TaskInput, View
from biogasbench.tasks.plant.file import Input
from biogasbench.tasks.render.cache import cached

MAX_FILE_BYTES = 30_000_000


class OwnInput(Frozen):
    """Text, pictures and PDFs. Fingerprints hang on its JSON, so the first file has its own fields."""

    text: str = ""
    file: Path | None = Field(default=None, exclude=True)
    file_sha256: str | None = None
    further: tuple["OwnInput", ...] = ()
    """One for each further file."""
    pdf_as_image: bool = False


def listed_input(entry: Input, folder: Path) -> tuple[Modality, OwnInput]:
    """An input of the plant file in `folder`."""
    paths = [folder / name.replace("\\", "/") for name in entry.files]
    if not paths:
        return "text", OwnInput(text=entry.text)
    further = tuple(own_input("", path) for path in paths[1:])
    source = own_input(entry.text, paths[0]).model_copy(
        update={"further": further, "pdf_as_image": entry.pdf_as_image}
    )
    return "pdf" if all(path.suffix.lower() == ".pdf" for path in paths) else "sketch", source


def own_input(text: str, file: Path | None) -> OwnInput:
    """A file that could not be shown to a model is refused here, before any run."""
    if file is None:
        return OwnInput(text=text)
    data = read_bytes(file, MAX_FILE_BYTES)
    show_file(data, file, DEFAULT_VIEW)
    return OwnInput(text=text, file=file.absolute(), file_sha256=hashlib.sha256(data).hexdigest())


def own_files(source: OwnInput) -> tuple[bytes, ...]:
    if source.file is None:
        return ()
    data = read_bytes(source.file, MAX_FILE_BYTES)
    if hashlib.sha256(data).hexdigest() != source.file_sha256:
        raise InputError(f"{source.file}: changed since its task was loaded; restore it or start again")
    return (data, *(each for other in source.further for each in own_files(other)))


def show_own(source: OwnInput, view: View, language: Language = "en") -> TaskInput:
    parts = [show_file(data, source.file, view) for data in own_files(source)]
    return TaskInput(
        text="\n\n".join(filter(None, [source.text, *(part.text for part in parts)])),
        images=tuple(image for part in parts for image in part.images),
        pdfs=tuple(pdf for part in parts for pdf in part.pdfs),
    )


def show_file(data: bytes, where: object, view: View) -> TaskInput:
    def render() -> TaskInput:
        from biogasbench.tasks.documents.media import is_pdf, read_picture, show_pdf

        return show_pdf(data, where, view) if is_pdf(data) else TaskInput(images=(read_picture(data, where),))

    return cached(
        f"file {view.pdf_as_image} {view.pdf_as_document} {hashlib.sha256(data).hexdigest()}", render
    )
