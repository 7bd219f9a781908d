"""What a model is shown of a task. Pillow and PyMuPDF load only when something is not in the cache."""

import hashlib
from pathlib import Path

from biogasbench.tasks.base import InputError
from biogasbench.tasks.description import Description
from biogasbench.tasks.files import read_bytes
from biogasbench.tasks.render.cache import cache_file, cached
from biogasbench.tasks.render.faults import text_faults
from biogasbench.tasks.render.text import write_text
from biogasbench.tasks.task import Image, OwnInput, Task, TaskInput

MAX_FILE_BYTES = 30_000_000


def own_input(text: str, file: Path | None) -> OwnInput:
    """An author's input. A file that could not be shown to a model is refused here, before any run."""
    if file is None:
        return OwnInput(text=text)
    data = read_bytes(file, MAX_FILE_BYTES)
    _show_file(data, file, pdf_as_image=False)
    return OwnInput(text=text, file=file.absolute(), file_sha256=hashlib.sha256(data).hexdigest())


def read_input(task: Task, pdf_as_image: bool = False) -> TaskInput:
    """A PDF comes as its extracted text or, with `pdf_as_image`, as pictures of its pages. Thread-safe."""
    source = task.source
    if isinstance(source, OwnInput):
        return _show_own(source, pdf_as_image)
    if task.modality == "text":
        return TaskInput(text=write_text(source))
    if task.modality == "sketch":
        return cached(_key(task, pdf_as_image), lambda: _show_sketch(source))
    return cached(_key(task, pdf_as_image), lambda: _show_quote(source, task.id, pdf_as_image))


def needs_rendering(task: Task, pdf_as_image: bool) -> bool:
    """Whether `read_input` would have to draw or typeset it."""
    drawn = task.modality != "text" and isinstance(task.source, Description)
    return drawn and not cache_file(_key(task, pdf_as_image)).exists()


def _key(task: Task, pdf_as_image: bool) -> str:
    return f"{task.modality} {pdf_as_image and task.modality == 'pdf'} {task.source.model_dump_json()}"


def input_faults(task: Task) -> list[str]:
    """What the description states and the rendered input fails to, one line each."""
    try:
        if isinstance(task.source, Description) and task.modality == "sketch":
            from biogasbench.tasks.render.sketch import faults

            return faults(task.source)
        shown = read_input(task)
    except InputError as error:
        return [str(error)]
    return text_faults(task.source, shown.text) if isinstance(task.source, Description) else []


def _show_own(source: OwnInput, pdf_as_image: bool) -> TaskInput:
    if source.file is None:
        return TaskInput(text=source.text)
    data = read_bytes(source.file, MAX_FILE_BYTES)
    if hashlib.sha256(data).hexdigest() != source.file_sha256:
        raise InputError(f"{source.file}: changed since its task was loaded; restore it or start again")
    shown = _show_file(data, source.file, pdf_as_image)
    return shown.model_copy(update={"text": "\n\n".join(filter(None, [source.text, shown.text]))})


def _show_file(data: bytes, path: Path, pdf_as_image: bool) -> TaskInput:
    def render() -> TaskInput:
        if b"%PDF-" in data[:1024]:
            return _show_pdf(data, path, pdf_as_image)
        from biogasbench.tasks.media import read_picture

        return TaskInput(images=(read_picture(data, path),))

    return cached(f"file {pdf_as_image} {hashlib.sha256(data).hexdigest()}", render)


def _show_sketch(description: Description) -> TaskInput:
    from biogasbench.tasks.render.sketch import draw

    return TaskInput(images=tuple(Image(media_type="image/png", data=sheet) for sheet in draw(description)))


def _show_quote(description: Description, where: object, as_image: bool) -> TaskInput:
    from biogasbench.tasks.render.pdf import write_pdf

    return _show_pdf(write_pdf(description), where, as_image)


def _show_pdf(data: bytes, where: object, as_image: bool) -> TaskInput:
    from biogasbench.tasks.media import pdf_pages, pdf_text

    if as_image:
        return TaskInput(images=pdf_pages(data, where), pdf=data)
    return TaskInput(text=pdf_text(data, where), pdf=data)
