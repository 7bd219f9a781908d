"""Earlier checks: one JSON line each, in a file beside the baseline that is only ever appended to."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from biogasbench.results.baseline.checking import Check, CheckStatus
from biogasbench.tasks.common.base import NewerFormatError
from biogasbench.tasks.common.locking import locked_file


class PastCheck(NamedTuple):
    number: int
    """The line, which stays the same whatever happens to the other lines' content."""
    check: Check
    tipped: frozenset[str]
    """The tasks that went from passed to failed or back. Errors and stale checks in between do not count."""


def history_file(baseline: Path) -> Path:
    return baseline.with_name(f"{baseline.name}.history.jsonl")


def append_check(baseline: Path, check: Check) -> None:
    line = json.dumps(check.model_dump(mode="json")).encode() + b"\n"
    with locked_file(history_file(baseline)), history_file(baseline).open("a+b") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" + line if torn else line)


def read_history(baseline: Path, damaged: list[str]) -> Iterator[PastCheck]:
    """Oldest first. `damaged` gets a line for each check that is passed over."""
    path = history_file(baseline)
    if not path.exists():
        return
    last: dict[str, CheckStatus] = {}
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            try:
                check = Check.model_validate_json(line)
            except (NewerFormatError, ValidationError) as error:
                newer = isinstance(error, NewerFormatError)
                cause = "a newer format; upgrade biogasbench" if newer else "not a whole check"
                damaged += [f"{path}: line {number}: {cause}"] if line.strip() else []
                continue
            now = {case.task: case.status for case in check.cases if case.status in ("passed", "failed")}
            yield PastCheck(
                number, check, frozenset(task for task in now if last.get(task, now[task]) != now[task])
            )
            last |= now
