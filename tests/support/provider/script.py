"""What a script gets and gives, in the same form for all protocols."""

import hashlib
import json
import secrets
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Use(NamedTuple):
    """A tool call. Arguments that are text are sent as they are, and so may be malformed."""

    name: str
    arguments: dict | str
    id: str = ""

    @property
    def json(self):
        return self.arguments if isinstance(self.arguments, str) else json.dumps(self.arguments)


class Result(NamedTuple):
    call: str
    text: str
    images: tuple[bytes, ...] = ()


class Said(NamedTuple):
    """One turn. Tool results and the user's words after them are one turn."""

    role: str
    text: str = ""
    images: tuple[bytes, ...] = ()
    calls: tuple[Use, ...] = ()
    results: tuple[Result, ...] = ()
    reasoning: tuple[str, ...] = ()
    documents: tuple[bytes, ...] = ()


@dataclass(frozen=True)
class Call:
    """One request. `protocol` is anthropic, openai or responses."""

    protocol: str
    system: str
    messages: tuple[Said, ...]
    schema: dict | None
    tools: tuple[str, ...]
    key: str | None
    body: dict
    headers: dict
    batch: str | None = None
    at: float = field(default_factory=time.monotonic)

    @property
    def text(self):
        """Of the last message."""
        return self.messages[-1].text

    @property
    def results(self):
        """Of the last message."""
        return self.messages[-1].results


@dataclass(frozen=True)
class Answer:
    """`stop` is end, truncated, refused or a provider's own word. Input tokens include the cache's."""

    text: str | None = None
    stop: str | None = "end"
    input_tokens: int = 100
    output_tokens: int = 20
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    reasoning_tokens: int = 0
    calls: Sequence[Use] = ()
    reasoning: str | None = None
    model: str = "loopback"
    fingerprint: str | None = None
    usage: dict = field(default_factory=dict)
    """Further fields of the reply's usage."""

    def numbered_calls(self):
        """An id says whether reasoning came with it, so that the next request can be held to that."""
        stem = ("thought_" if self.reasoning else "call_") + secrets.token_hex(4)
        return [use._replace(id=use.id or f"{stem}_{n}") for n, use in enumerate(self.calls)]


@dataclass(frozen=True)
class Fault:
    status: int
    message: str = "scripted fault"
    code: str | None = None
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Raw:
    """A body sent as it is: a dict as JSON, and other iterables piece by piece, as they are made.

    With `cut`, the connection closes halfway through it.
    """

    body: str | dict | Iterable[str | bytes]
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut: bool = False


def in_turn(*replies):
    """A script that gives these replies in order, and the last one from then on."""
    waiting = list(replies[:-1])
    return lambda call: waiting.pop(0) if waiting else replies[-1]


def signature(reasoning):
    return hashlib.sha256(reasoning.encode()).hexdigest()[:16]
