"""Paying for each reply once: it is on disk before it is used, and a resumed episode replays it."""

import hashlib
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from biogasbench.models.protocol import Model, ProviderError, Reply, Request
from biogasbench.oracle.protocol import Answer, Oracle
from biogasbench.results.records import Journal, PaidReply, Price, Usage, total_usage
from biogasbench.results.store import JOURNAL, read_record, write_record
from biogasbench.tasks.base import InputError

Recipient = Literal["model", "oracle"]
RESERVED_BYTES = 64_000
"""For each call in flight."""


class Account:
    """What all episodes of a run share: the money spent, the disk held in reserve, and the reason to stop."""

    def __init__(self, path: Path, max_cost: float | None) -> None:
        self.stopped: str | None = None
        self.disk_failed = False
        self._path, self._max_cost, self._spent = path, max_cost, 0.0
        self._lock = threading.Lock()

    def stop(self, reason: str) -> None:
        self.stopped = self.stopped or reason

    def carry_over(self, prices: dict[Recipient, Price | None]) -> None:
        """The limit is for the whole run. Replies from before a price was known count at today's."""
        for file in (self._path / JOURNAL).glob("*.json") if self._max_cost else ():
            for reply in _read(file):
                usage = reply.usage
                self.charge(list_cost(usage, prices[reply.to]) if usage.cost is None else usage.cost)

    def charge(self, cost: float | None) -> None:
        if cost is None and self._max_cost:
            self.stop("a reply came without its cost, so --max-cost cannot be kept; leave it out")
        with self._lock:
            self._spent += cost or 0.0

    def may_call(self) -> bool:
        if self._max_cost and self._spent >= self._max_cost:
            self.stop(f"${self._spent:.4g} is spent, and --max-cost is {self._max_cost:g}; raise it")
        return self.stopped is None

    def reserve_disk(self, calls: int) -> None:
        """Holds room for the replies that are on their way when the disk fills up."""
        with self.writing():
            (self._path / ".reserve").write_bytes(bytes(RESERVED_BYTES * calls))

    def free_disk(self) -> None:
        with suppress(OSError):
            (self._path / ".reserve").unlink()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A write that fails stops the run and frees the reserve."""
        try:
            yield
        except OSError as error:
            self.disk_failed = True
            self.stop(f"cannot write to {self._path}: {error.strerror}; make room or mend the folder")
            self.free_disk()


class Tape:
    """The replies of one episode. Each stored one answers its request once; other requests are paid for."""

    def __init__(self, file: Path, account: Account) -> None:
        self.replies = _read(file)
        self.cut_short = False
        """The run stopped before a call that this episode needed."""
        self.replayed = False
        """The last reply came from the journal."""
        self._file, self._account, self._unplayed = file, account, list(self.replies)

    def usage(self, to: Recipient) -> Usage:
        return total_usage(reply.usage for reply in self.replies if reply.to == to)

    def reply(self, to: Recipient, model: Model, request: Request) -> Reply:
        # Images are left out: the task's fingerprint stands for them, whatever library drew them.
        sent = json.dumps([to, request.system, [message.text for message in request.messages]])
        digest = hashlib.sha256(sent.encode()).hexdigest()[:24]
        stored = next((reply for reply in self._unplayed if reply.request == digest), None)
        self.replayed = stored is not None
        if stored:
            self._unplayed.remove(stored)
            return Reply(text=stored.text, stop=stored.stop, usage=stored.usage)
        reply = self._call(model, request)
        self.replies.append(PaidReply(request=digest, to=to, **dict(reply)))
        self._account.charge(reply.usage.cost)
        for _ in ("as the disk is", "with the reserve freed"):
            with self._account.writing():
                write_record(self._file, Journal(replies=tuple(self.replies)))
                break
        return reply

    def _call(self, model: Model, request: Request) -> Reply:
        if not self._account.may_call():
            self.cut_short = True
            raise ProviderError(f"the run stopped: {self._account.stopped}")
        try:
            return model.reply(request)
        except ProviderError as error:
            if error.fatal:
                self._account.stop(str(error))
            raise


@dataclass(frozen=True)
class TapedModel:
    tape: Tape
    to: Recipient
    model: Model

    def reply(self, request: Request) -> Reply:
        return self.tape.reply(self.to, self.model, request)


@dataclass(frozen=True)
class TapedOracle:
    """Asks again where a replayed reply is unusable, which would else fail the episode on every resume."""

    tape: Tape
    oracle: Oracle

    def ask(self, question: str) -> Answer:
        while True:
            self.tape.replayed = False
            try:
                return self.oracle.ask(question)
            except ProviderError:
                if not self.tape.replayed:
                    raise


def list_cost(usage: Usage, price: Price | None) -> float | None:
    """Without the discount for cached tokens."""
    if price is None or usage.input_tokens is None or usage.output_tokens is None:
        return None
    return (usage.input_tokens * price.input + usage.output_tokens * price.output) / 1e6


def _read(file: Path) -> list[PaidReply]:
    try:
        return list(read_record(Journal, file).replies)
    except InputError:
        return []
