"""The one policy for every route: pace the calls, retry what may pass, price the reply."""

import math
import random
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from itertools import count

from biogasbench.models.brake import Brake
from biogasbench.models.catalog import price_of
from biogasbench.models.failures import Cause, Failure, cause_of, causes
from biogasbench.models.keys import scrub, secrets_of, without
from biogasbench.models.protocol import ProviderError, Reply, Request
from biogasbench.models.wire import Received, chat_settings
from biogasbench.results.calls import CallLimits, ModelSettings, Usage, cost_of
from biogasbench.tasks.common.base import encodable

Send = Callable[[Request], Received]
"""Makes exactly one call, or raises Failure."""

FIRST_WAIT = 1.0
LONGEST_WAIT = 60.0
_LONGEST_MESSAGE = 400
_NO_WORD = 16
"""A key of this length cannot be an ordinary word, so masking it cannot change a model's program."""

_MENDS: dict[Cause, str] = {
    "key": "Check the key and what it may access.",
    "quota": "The quota is spent: raise it, then run the same command again.",
    "address": "Check the model's name and --base-url.",
    "image": "The provider rejected an image.",
    "setting": "The model refuses a setting: change it or leave it out.",
    "max_tokens": "Lower --max-tokens.",
}
_FATAL = ("key", "quota", "address", "image", "setting")


class ProviderModel:
    def __init__(self, send: Send, settings: ModelSettings, limits: CallLimits, brake: Brake) -> None:
        self._send, self._spec, self._retries = send, settings.spec, limits.retries
        self._price = limits.price or price_of(settings.spec)
        self._secrets = secrets_of(settings)
        self._sent = (*chat_settings(settings), *settings.params)
        self._gap = 60 / limits.requests_per_minute if limits.requests_per_minute else 0.0
        self._next_start = 0.0
        self._lock = threading.Lock()
        self._reached = False
        self._brake = brake

    def reply(self, request: Request) -> Reply:
        images = any(message.images for message in request.messages)
        for attempt in count():
            self._brake.wait(self._turn())
            try:
                return self._priced(self._send(request))
            except Failure as failure:
                self._reached |= not _unreachable(failure)
                cause = cause_of(failure, images=images, settings=self._sent)
                if cause == "context_full" or cause == "refused":
                    return Reply(text="", stop=cause, usage=self._unbilled())
                if cause != "passing" or attempt == self._retries:
                    error = self._error(failure, cause, attempt + 1, images)
                    break
                pause = wait_before_retry(attempt, failure.headers)
            self._brake.wait(pause)
        # Raised out here, so that no traceback shows the failure, which may hold a key.
        raise error

    def _turn(self) -> float:
        """Books the next free start, and gives the seconds until then."""
        with self._lock:
            now = time.monotonic()
            start = max(now, self._next_start)
            self._next_start = start + self._gap
        return start - now

    def _priced(self, received: Received) -> Reply:
        self._reached = True
        text = without((key for key in self._secrets if len(key) >= _NO_WORD), received.text)
        usage = received.usage.model_copy(
            update={"cost": cost_of(received.usage, self._price, received.cache_writes)}
        )
        return Reply(text=encodable(text), stop=received.stop, usage=usage)

    def _unbilled(self) -> Usage:
        cost = 0.0 if self._price else None
        return Usage(input_tokens=0, cached_tokens=0, output_tokens=0, reasoning_tokens=0, cost=cost)

    def _error(self, failure: Failure, cause: Cause, attempts: int, images: bool) -> ProviderError:
        if not self._reached:  # a wrong address would otherwise cost every episode all its retries
            cause = "address"
        said = " ".join(scrub(encodable(str(failure)), self._secrets).split())[:_LONGEST_MESSAGE]
        status = f"HTTP {failure.status}: " if failure.status else ""
        tried = f" ({attempts} attempts)" if attempts > 1 else ""
        message = f"{self._spec}: {status}{said.rstrip('.')}{tried}. {_MENDS.get(cause, '')}".strip()
        if images and (cause in ("image", "setting", "request") or failure.status == 500):
            message += " If the model cannot see, pass --no-vision."
        if cause in _FATAL:
            self._brake.pull(message)
        return ProviderError(message, fatal=cause in _FATAL)


def wait_before_retry(attempt: int, headers: Mapping[str, str]) -> float:
    """What the provider asks for, or else a doubling wait. Jitter keeps threads from returning together."""
    asked = next((wait for wait in _asked_waits(headers) if math.isfinite(wait) and wait >= 0), None)
    if asked is not None:
        return min(asked * random.uniform(1, 1.1), LONGEST_WAIT)
    return min(FIRST_WAIT * 2.0 ** min(attempt, 30), LONGEST_WAIT) * random.uniform(0.5, 1)


def _asked_waits(headers: Mapping[str, str]) -> Iterator[float]:
    with suppress(KeyError, ValueError):
        yield float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        yield float(headers["retry-after"])
    with suppress(KeyError, ValueError, OverflowError):
        yield parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()


def _unreachable(failure: Failure) -> bool:
    nobody_there = (ConnectionRefusedError, socket.gaierror, ssl.SSLError)
    return any(isinstance(cause, nobody_there) for cause in causes(failure))
