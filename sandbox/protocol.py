"""What every sandbox offers."""

from typing import Literal, Protocol

from biogasbench.tasks.plant.graph import Build

SandboxChoice = Literal["auto", "docker", "local", "none"]
LibraryDefaults = Literal["0.5.8", "9f9a863"]
"""The version or commit of PyADM1ODE whose default values the embedded library has."""
USUAL_DEFAULTS: LibraryDefaults = "0.5.8"
DEFAULT_BUILD_TIMEOUT = 20.0


class SandboxError(Exception):
    """The sandbox failed, not the program."""


class Sandbox(Protocol):
    @property
    def kind(self) -> str:
        """`docker`, `local` or `none`."""

    @property
    def library(self) -> str:
        """`embedded`, with its defaults if not the usual; or the real one's version and its code's digest."""

    def build(self, code: str) -> Build:
        """Run one program. Safe to call from many threads; waiting for a worker is not timed."""

    def close(self) -> None: ...
