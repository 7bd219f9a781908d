"""What a model is shown of a task."""

import hashlib
from pathlib import Path

from biogasbench.tasks.files import read_bytes
from biogasbench.tasks.task import OwnInput

MAX_FILE_BYTES = 30_000_000


def own_input(text: str, file: Path | None) -> OwnInput:
    """An author's input. A file that could not be shown to a model is refused here, before any run."""
    if file is None:
        return OwnInput(text=text)
    from biogasbench.tasks import media

    data = read_bytes(file, MAX_FILE_BYTES)
    (media.pdf_text if b"%PDF-" in data[:1024] else media.read_picture)(data, file)
    return OwnInput(text=text, file=file.absolute(), file_sha256=hashlib.sha256(data).hexdigest())
