"""What a model is shown of a task. Pillow and PyMuPDF load only when something is not in the cache."""

from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.documents.own import OwnInput, own_files, show_own
from biogasbench.tasks.documents.shown import DEFAULT_VIEW, Image, TaskInput, View, within_edge
from biogasbench.tasks.field.survey import Survey
from biogasbench.tasks.plant.description import Description
from biogasbench.tasks.render.cache import cache_file, cached
from biogasbench.tasks.render.faults import text_faults
from biogasbench.tasks.render.text import write_text
from biogasbench.tasks.task import Task


def read_input(task: Task, view: View = DEFAULT_VIEW) -> TaskInput:
    """Thread-safe."""
    return within_edge(_read(task, view), view)


def _read(task: Task, view: View) -> TaskInput:
    source = task.source
    if isinstance(source, OwnInput):
        return show_own(source, view, task.language)
    if isinstance(source, Survey):
        return cached(_key(task, view), lambda: _show_survey(source, view))
    if task.modality == "text":
        return TaskInput(text=write_text(source))
    if task.modality == "sketch":
        return cached(_key(task, view), lambda: _show_sketch(source))
    return cached(_key(task, view), lambda: _show_quote(source, task.id, view))


def originals(task: Task) -> tuple[bytes, ...]:
    """The task's pictures and PDFs as files, at full size, in the order in which a model gets them."""
    if isinstance(task.source, OwnInput):
        return own_files(task.source)
    if isinstance(survey := task.source, Survey):
        key = f"full size {_key(task, DEFAULT_VIEW)}"
        shown = cached(key, lambda: _show_survey(survey, DEFAULT_VIEW, full_size=True))
    else:
        shown = read_input(task)
    return (*(image.data for image in shown.images), *shown.pdfs)


def needs_rendering(task: Task, view: View) -> bool:
    """Whether `read_input` would have to draw or typeset it."""
    drawn = isinstance(task.source, Survey if task.modality == "text" else Description)
    return drawn and not cache_file(_key(task, view)).exists()


def _key(task: Task, view: View) -> str:
    has_pdf = task.modality == "pdf" or isinstance(task.source, Survey)
    form = (view.pdf_as_image, view.pdf_as_document) if has_pdf else ()
    return f"{task.modality} {form} {task.source.model_dump_json()}"


def input_faults(task: Task) -> list[str]:
    """What the description states and the rendered input fails to, one line each."""
    try:
        if isinstance(task.source, Survey):
            from biogasbench.tasks.field import showing

            return list(showing.faults(task, task.source, read_input(task)))
        if isinstance(task.source, Description) and task.modality == "sketch":
            from biogasbench.tasks.render.sketch import faults

            return faults(task.source)
        shown = read_input(task)
    except InputError as error:
        return [str(error)]
    return (
        text_faults(task.source, shown.text) if isinstance(task.source, Description) else list(shown.doubts)
    )


def _show_survey(survey: Survey, view: View, full_size: bool = False) -> TaskInput:
    from biogasbench.tasks.field.showing import show

    return show(survey, view, full_size)


def _show_sketch(description: Description) -> TaskInput:
    from biogasbench.tasks.render.sketch import draw

    return TaskInput(images=tuple(Image(media_type="image/png", data=sheet) for sheet in draw(description)))


def _show_quote(description: Description, where: object, view: View) -> TaskInput:
    from biogasbench.tasks.documents.media import show_pdf
    from biogasbench.tasks.render.pdf import write_pdf

    return show_pdf(write_pdf(description), where, view)
