"""Compares a PDF's text with `cases.yaml`, whichever library wrote it."""

import re
from pathlib import Path

import yaml

FOLDER = Path(__file__).parent
CASES = yaml.safe_load((FOLDER / "cases.yaml").read_text(encoding="utf-8"))
_LEVELLED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾", "0123456789()")


def plain(text):
    """Without markup and struck text, on one line, with ^ before raised marks and no space around |."""
    text = re.sub(r"~~.*?~~|\*\*|</?(u|mark)>|^#+ ", "", text, flags=re.MULTILINE).replace("<br>", " ")
    text = re.sub(r" ?<sup>(.*?)</sup>", r"^\1", text)
    text = re.sub("[⁰¹²³⁴-⁹⁽⁾]+", lambda marks: "^" + marks[0].translate(_LEVELLED), text)
    text = re.sub(r" *\| *", "|", re.sub(" +([,:])", r"\1", text))
    return " ".join(text.split())


def misreadings(name, text):
    case, text = CASES[name], plain(text)
    return [f"lacks {part}" for part in case["holds"] if part not in text] + [
        f"holds {part}" for part in case.get("lacks", ()) if part in text
    ]
