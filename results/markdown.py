"""Markdown in which a user's or a model's text stays text: no markup, link, mention or emoji code."""

import html
import re
from collections.abc import Iterable, Sequence

_MARKUP = re.compile(r"[\\`*_~$|@!\[\]]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def escaped(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split()))), quote=False)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(map(escaped, row))} |" for row in (header, ["---"] * len(header), *rows))
