"""A sign of life from work that turns out to be long."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

QUIET_SECONDS = 5

Each = TypeVar("Each")


def with_progress(items: Iterable[Each], total: int, what: str) -> Iterator[Each]:
    """Says on standard error how far it is, as "120 of 300 files read", after each quiet spell."""
    last = monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if monotonic() - last > QUIET_SECONDS and done < total:
            print(f"{done} of {total} {what}", file=sys.stderr, flush=True)
            last = monotonic()
