"""The reason to start no further call, shared by all threads of a run."""

import threading

from biogasbench.models.protocol import StoppedError


class Brake:
    def __init__(self) -> None:
        self.reason: str | None = None
        self._pulled = threading.Event()

    def pull(self, reason: str) -> None:
        """The first reason stays."""
        self.reason = self.reason or reason
        self._pulled.set()

    def wait(self, seconds: float = 0) -> None:
        """Stands before every call. Raises StoppedError as soon as the brake is pulled."""
        if self._pulled.wait(seconds):
            raise StoppedError(str(self.reason), fatal=True)
