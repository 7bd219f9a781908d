"""What every model offers."""

from typing import Any, Literal, Protocol

from biogasbench.results.records import Stop, Usage
from biogasbench.tasks.base import Frozen
from biogasbench.tasks.task import Image

UNFINISHED: dict[Stop, tuple[Literal["refused", "truncated"], str]] = {
    "refused": ("refused", "the provider marked the reply as a refusal"),
    "truncated": ("truncated", "the reply reached the limit of output tokens"),
    "context_full": ("truncated", "the model's context window is full"),
}
"""The status and its reason, for each stop but `end`."""


class Message(Frozen):
    role: Literal["user", "assistant"]
    text: str
    images: tuple[Image, ...] = ()


class Request(Frozen):
    system: str
    messages: tuple[Message, ...]
    json_schema: dict[str, Any] | None = None
    """Asks for strict structured output. The caller still validates the reply."""


class Reply(Frozen):
    text: str
    stop: Stop = "end"
    usage: Usage = Usage()


class ProviderError(Exception):
    """No reply could be had, retries included. The message holds no key."""

    def __init__(self, message: str, fatal: bool = False) -> None:
        super().__init__(message)
        self.fatal = fatal
        """Every later call would fail too: a bad key, an unknown model, a spent quota, a refused setting."""


class Model(Protocol):
    def reply(self, request: Request) -> Reply:
        """Safe to call from many threads."""
