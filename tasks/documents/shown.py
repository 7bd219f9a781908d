"""What a model is shown of a task, and the choices on how."""

from typing import Literal, Self, TypedDict

from pydantic import Field, model_validator

from biogasbench.tasks.common.base import Frozen

ImageDetail = Literal["auto", "low", "high", "original"]


class View(Frozen):
    """How documents reach a model. A PDF goes as its extracted text, unless one of the two is set."""

    pdf_as_image: bool = False
    pdf_as_document: bool = False
    """The provider gets the file itself."""
    max_image_edge: int | None = Field(default=None, ge=64)
    """Pixels. Larger pictures are scaled down to it."""
    image_detail: ImageDetail | None = None
    """For providers that take it. None asks for enough to keep a drawing legible."""

    @model_validator(mode="after")
    def _one_form_of_pdf(self) -> Self:
        if self.pdf_as_image and self.pdf_as_document:
            raise ValueError("a PDF goes as pictures or as a document; choose one")
        return self


class ViewOptions(TypedDict, total=False):
    """A View's fields as keyword arguments."""

    pdf_as_image: bool
    pdf_as_document: bool
    max_image_edge: int | None
    image_detail: ImageDetail | None


class Image(Frozen):
    media_type: Literal["image/png", "image/jpeg"]
    data: bytes = Field(repr=False)


class TaskInput(Frozen):
    text: str = ""
    images: tuple[Image, ...] = ()
    pdfs: tuple[bytes, ...] = Field(default=(), repr=False)
    """The task's PDFs. They are kept for people and agents, and sent only with `pdf_as_document`."""


DEFAULT_VIEW = View()
