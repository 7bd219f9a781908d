"""Readers of PDF text, compared: `python -m perf.documents [FOLDER]`. Exits 1 if ours misreads a case.

FOLDER holds further PDFs, of which the first page is read. pdfplumber takes part if it is installed.
"""

import io
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from biogasbench.cli.output import print_table
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.documents.media import open_pdf, pdf_text
from biogasbench.tasks.documents.reading import read_file
from biogasbench.tasks.documents.shown import DEFAULT_VIEW
from tests.tasks.documents.reading import CASES, FOLDER, misreadings, plain

Reader = Callable[[bytes], str]


def markdown(data: bytes) -> str:
    with open_pdf(data, "") as document:
        return str(document.to_markdown(use_ocr=False))


def plumber(data: bytes) -> str:
    """The text outside its tables, then their rows."""
    parts = []
    with __import__("pdfplumber").open(io.BytesIO(data)) as document:
        for page in document.pages:
            tables = page.find_tables()
            for table in tables:
                page = page.outside_bbox(table.bbox, strict=False)
            parts.append(page.extract_text())
            rows = (row for table in tables for row in table.extract())
            parts += [f"|{'|'.join(cell or '' for cell in row)}|".replace("\n", " ") for row in rows]
    return "\n".join(parts)


def numbers(text: str) -> set[str]:
    return set(re.findall(r"[0-9]+(?:[.,][0-9]+)*", re.sub(r"--- \d+/\d+ ---", "", text)))


def first_pages(folder: Path) -> Iterator[tuple[bytes, set[str]]]:
    """Each with the numbers in its text layer, visible or not."""
    for path in sorted(folder.rglob("*.pdf")):
        with suppress(InputError), open_pdf(path.read_bytes(), path) as document:
            document.select([0])
            page = document.tobytes(garbage=1), numbers(document[0].get_text())
            if document[0].get_text().strip():
                yield page


def measure(read: Reader, samples: list[tuple[bytes, set[str]]]) -> list[str]:
    right = sum(not misreadings(name, read((FOLDER / f"{name}.pdf").read_bytes())) for name in CASES)
    start, lost, new, long = time.process_time(), 0, 0, 0
    for data, written in samples:
        text = read(data)
        found = numbers(plain(text))
        lost, new = lost + len(written - found), new + len(found - written)
        long += any(line.count("|") > 1 and len(line) > 1000 for line in text.splitlines())
    seconds = (time.process_time() - start) / max(len(samples), 1)
    return [f"{right} of {len(CASES)}", str(lost), str(new), str(long), f"{seconds:.2f}"]


def main() -> int:
    samples = list(first_pages(Path(sys.argv[1]))) if sys.argv[1:] else []
    readers: dict[str, Reader] = {
        "biogasbench": lambda data: read_file(data, "", DEFAULT_VIEW).text,
        "pymupdf4llm": markdown,
        **({"pdfplumber": plumber} if find_spec("pdfplumber") else {}),
        "plain extraction": lambda data: pdf_text(data, ""),
    }
    rows = [[name, *measure(read, samples)] for name, read in readers.items()]
    print(f"{len(samples)} further pages with {sum(len(written) for _, written in samples)} numbers")
    print_table(("reader", "cases right", "lost", "new", "collapsed", "CPU s/page"), rows)
    return int(not rows[0][1].startswith(f"{len(CASES)} "))


if __name__ == "__main__":
    sys.exit(main())
