"""The library that programs build with: the embedded one, or the user's checkout of PyADM1ODE."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from biogasbench.sandbox.protocol import USUAL_DEFAULTS, LibraryDefaults
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.common.files import read_text

SANDBOX = Path(__file__).resolve().parent
_EMBEDDED = "embedded"
_WITH_DEFAULTS = f"{_EMBEDDED}, defaults of "


@dataclass(frozen=True)
class Library:
    name: str
    folders: dict[str, Path]
    """All that a program sees of it, by name. The rest of a checkout holds answers."""
    variables: dict[str, str] = field(default_factory=dict)
    """What it needs in a worker's environment."""

    @property
    def is_real(self) -> bool:
        return not self.name.startswith(_EMBEDDED)


def find_library(checkout: Path | None, defaults: LibraryDefaults | None = None) -> Library:
    if defaults not in (None, *get_args(LibraryDefaults)):
        known = " or ".join(get_args(LibraryDefaults))
        raise InputError(f"the embedded library has no defaults of {defaults!r}; use {known}")
    if checkout is not None:
        if defaults not in (None, USUAL_DEFAULTS):
            raise InputError("a checkout has its own defaults; leave out --library-defaults or --pyadm1")
        return _checked_out(checkout)
    folders = {"pyadm1": SANDBOX / "embedded" / "pyadm1"}
    if defaults is None or defaults == USUAL_DEFAULTS:
        return Library(_EMBEDDED, folders)
    return Library(_WITH_DEFAULTS + defaults, folders, {"PYADM1_DEFAULTS": defaults})


def defaults_of(name: str) -> LibraryDefaults | None:
    """The choice that gave a library this name, or None if it took none."""
    return next((it for it in get_args(LibraryDefaults) if name == _WITH_DEFAULTS + it), None)


def _checked_out(checkout: Path) -> Library:
    root = checkout.expanduser().resolve()
    for part in ("pyadm1/__init__.py", "data/substrates"):
        if not (root / part).exists():
            raise InputError(
                f"{checkout}: has no {part}; give --pyadm1 the top folder of a PyADM1ODE checkout"
            )
    project = root / "pyproject.toml"
    version = (
        re.search(r"""^version *= *["'](.+?)["']""", read_text(project), re.M) if project.exists() else None
    )
    code = digest(
        (path.relative_to(root).as_posix(), path.read_bytes()) for path in root.glob("pyadm1/**/*.py")
    )
    folders = {name: (root / name).resolve() for name in ("pyadm1", "data")}
    return Library(f"PyADM1ODE {version[1] if version else 'unversioned'} ({code})", folders)


def digest(files: Iterable[tuple[str, bytes]]) -> str:
    return hashlib.sha256(repr(sorted(files)).encode()).hexdigest()[:12]
