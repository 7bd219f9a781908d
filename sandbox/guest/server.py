"""The fork server: loads the library once, then runs each program in a process of its own.

A child inherits the server's memory. So whatever stems from a program passes only through mappings that
last for one build, and the names of its files are read only by short-lived helpers.
"""

import contextlib
import gc
import importlib
import json
import mmap
import os
import select
import signal
import site
import sys
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from . import landlock, program, scratch, wire
from .clock import TICK, Clock
from .confinement import Confinement
from .wire import Ending

_PRELOADED = ("numpy", "pandas", "scipy.integrate")
"""The last two are there only for the real library."""
_REQUESTS, _REPLIES = 0, 1
_OUTPUT, _RESULT = 1, 3
_CONFINED = b"+"
"""Opens every result. It is written before the program runs, so only the sandbox can fail to write it."""


def serve(kind: str, home: Path) -> None:
    """Answers requests until the host hangs up, as it also does by dying. `home` is this server's own."""
    channel = os.dup(_REPLIES)
    os.dup2(os.open(os.devnull, os.O_RDWR), _REPLIES)
    try:
        work = home / "scratch" / "work"
        work.parent.mkdir()
        home.chmod(0o500)
        confinement = _prepare(kind, home / "packages", work)
        _reply(channel, Ending.READY)
        while True:
            timeout, size = wire.REQUEST.unpack(_receive(wire.REQUEST.size))
            if timeout:
                _build(channel, _receive(size), timeout, work, confinement)
            else:
                _reply(channel, Ending.READY)
    except (EOFError, ConnectionError):
        pass
    except Exception as error:
        _reply(channel, Ending.FAULT, output=f"{type(error).__name__}: {error}".encode(errors="replace"))
    finally:
        if kind != "docker":
            scratch.remove(home)


def _prepare(kind: str, packages: Path, work: Path) -> Confinement | None:
    os.environ.pop("LD_LIBRARY_PATH", None)
    os.environ.update(HOME=str(work), TMPDIR=str(work))
    site.setquit()
    with _fresh(work):
        os.chdir(work)
        for name in _PRELOADED:
            if find_spec(name.partition(".")[0]):
                importlib.import_module(name)
        sys.dont_write_bytecode = True  # from here on, since the user's checkout is only read
        program.prepare()
        os.chdir("/")
    ruleset = landlock.make_ruleset(packages, work.parent) if kind == "local" else None
    confinement = None if kind == "none" else Confinement(ruleset)
    gc.freeze()  # a collection in the child would copy every page that it visits
    return confinement


class _Pipe:
    """Keeps the first `limit` bytes that the child writes, and drops the rest."""

    def __init__(self, descriptor: int, limit: int) -> None:
        self._descriptor, self._limit = descriptor, limit
        self._buffer = memoryview(_private(limit + 65536))
        self.size = 0

    def fileno(self) -> int:
        return self._descriptor

    def read(self) -> bool:
        count = os.readv(self._descriptor, [self._buffer[min(self.size, self._limit) :]])
        self.size += count
        return count > 0

    @property
    def kept(self) -> memoryview:
        return self._buffer[: min(self.size, self._limit)]


def _build(
    channel: int, code: memoryview, timeout: float, work: Path, confinement: Confinement | None
) -> None:
    started = time.monotonic()
    with _fresh(work):
        (result_in, result_out), (output_in, output_out) = os.pipe(), os.pipe()
        pid = os.fork()
        if pid == 0:
            _run(code, work, confinement, result_out, output_out)
        os.close(result_out)
        os.close(output_out)
        result, output = _Pipe(result_in, wire.MAX_RESULT_BYTES), _Pipe(output_in, wire.MAX_OUTPUT_BYTES)
        ending, status = _supervise(pid, result, output, timeout, work)
        os.close(result_in)
        os.close(output_in)
    if ending == Ending.EXITED:
        if result.kept[:1] != _CONFINED:
            raise RuntimeError(
                str(output.kept, errors="replace") or "a process died before its program began"
            )
        if confinement and -status in (signal.SIGKILL, signal.SIGTERM):  # a program can send no signal
            raise RuntimeError("the program's process was killed from outside")
    _reply(channel, ending, status, time.monotonic() - started, result.kept[1:], output.kept)


def _run(code: memoryview, work: Path, confinement: Confinement | None, result: int, output: int) -> NoReturn:
    """The child's whole life."""
    try:
        os.dup2(_OUTPUT, _REQUESTS)  # the null device
        os.dup2(output, _OUTPUT)
        os.dup2(output, 2)
        os.dup2(result, _RESULT)  # takes the place of the server's channel
        os.setpgid(0, 0)
        os.chdir(work)
        if confinement:
            confinement.enter()
        os.closerange(_RESULT + 1, wire.MAX_OPEN_FILES)
        channel = os.fdopen(_RESULT, "wb")
        os.write(_RESULT, _CONFINED)
        encode, streams = json.JSONEncoder(ensure_ascii=False).encode, (sys.stdout, sys.stderr)
        channel.write(encode(program.run(str(code, errors="surrogatepass"))).encode(errors="replace"))
        channel.flush()
        for stream in streams:
            with contextlib.suppress(OSError, ValueError):
                stream.flush()
        os._exit(0)
    except BaseException as error:
        os.write(2, f"{type(error).__name__}: {error}".encode(errors="replace"))
    finally:
        os._exit(1)


def _supervise(pid: int, result: _Pipe, output: _Pipe, timeout: float, work: Path) -> tuple[Ending, int]:
    """Reads until the child has ended or passed a limit. It is dead afterwards."""
    clock, pipes, status = Clock(pid), [result, output], None
    try:
        while True:
            # Closed pipes mean that the child is about to end, unless it closed them itself.
            pause = 0 if status is not None else TICK if pipes else 0.0002
            ready = select.select([_REQUESTS, *pipes], [], [], pause)[0]
            if _REQUESTS in ready:
                raise EOFError
            pipes = [pipe for pipe in pipes if pipe not in ready or pipe.read()]
            if result.size > wire.MAX_RESULT_BYTES:
                return Ending.RESULT_TOO_LARGE, 0
            if status is None:
                ended, code = os.waitpid(pid, os.WNOHANG)
                status = os.waitstatus_to_exitcode(code) if ended else None
            elif not ready:
                return Ending.EXITED, status
            if clock.is_due():
                if clock.read() > timeout:
                    return Ending.TIMEOUT, 0
                if status is None and _aside(lambda: scratch.is_overfull(work)):
                    return Ending.SCRATCH_FULL, 0
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)  # what an unconfined program has started
        if status is None:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


@contextlib.contextmanager
def _fresh(work: Path) -> Iterator[None]:
    """The folder above is locked meanwhile, and a program cannot change a mode."""
    work.mkdir()
    work.parent.chmod(0o500)
    yield
    work.parent.chmod(0o700)
    try:
        work.rmdir()
    except OSError:
        _aside(lambda: scratch.remove(work))


def _aside(job: Callable[[], bool | None]) -> bool:
    """The job's answer, from a process of its own."""
    pid = os.fork()
    if pid == 0:
        try:
            os._exit(bool(job()))
        finally:
            os._exit(2)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    if status not in (0, 1):
        raise RuntimeError("the scratch folder could not be checked or removed")
    return bool(status)


def _private(size: int) -> mmap.mmap:
    return mmap.mmap(-1, size or 1, mmap.MAP_PRIVATE)


def _receive(size: int) -> memoryview:
    rest = data = memoryview(_private(size))[:size]
    while rest:
        count = os.readv(_REQUESTS, [rest])
        if not count:
            raise EOFError
        rest = rest[count:]
    return data


def _reply(
    channel: int,
    ending: Ending,
    status: int = 0,
    seconds: float = 0,
    result: bytes | memoryview = b"",
    output: bytes | memoryview = b"",
) -> None:
    # A blocking write is cut short only by a signal handler, and the server has none.
    os.writev(channel, [wire.REPLY.pack(ending, status, seconds, len(result), len(output)), result, output])
