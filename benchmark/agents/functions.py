"""A Python function of the user's, plain or `async`, as a model."""

import threading
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from inspect import isawaitable

from anyio.from_thread import BlockingPortal, start_blocking_portal

from biogasbench.episode.episode import checked_reply
from biogasbench.models.protocol import Reply, Request

Agent = Callable[[Request], str | Reply | Awaitable[str | Reply]]
"""Gets the conversation so far and gives the next reply.

A plain function is called from several threads at once. An `async` one runs on one event loop of its own.
"""


class FunctionModel:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._stack, self._lock = ExitStack(), threading.Lock()
        self._portal: BlockingPortal | None = None

    def reply(self, request: Request) -> Reply:
        given = self._agent(request)
        if not isawaitable(given):
            return checked_reply(given)

        async def result() -> str | Reply | SystemExit | KeyboardInterrupt:
            try:
                return await given
            except (SystemExit, KeyboardInterrupt) as end:  # they would end the loop under all other calls
                return end

        with self._lock:
            self._portal = portal = self._portal or self._stack.enter_context(start_blocking_portal())
        if isinstance(outcome := portal.call(result), BaseException):
            raise outcome
        return checked_reply(outcome)

    def close(self) -> None:
        """Cancels the calls that an interrupt has left running."""
        if self._portal:
            self._portal.call(self._portal.stop, True)
        self._stack.close()
