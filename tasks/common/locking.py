"""The sole right to write a folder or a file. The system takes it back from a process that dies."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from biogasbench.tasks.common.base import InputError

LOCK = ".lock"


def locked(folder: Path, wait: float = 0) -> AbstractContextManager[None]:
    """Makes the folder. Raises InputError if another command still holds it after `wait` seconds."""
    return _holding(folder / LOCK, folder, wait)


@contextmanager
def locked_file(file: Path, wait: float = 60) -> Iterator[None]:
    """A file is written in a moment, so this waits for its turn.

    The lock is a hidden file beside it, which is removed while it is held: filelock takes a lock anew if its
    file has lost its name.
    """
    target = file.resolve()
    lock = target.with_name(f".{target.name}{LOCK}")
    with _holding(lock, file, wait):
        try:
            yield
        finally:
            with suppress(OSError):
                lock.unlink()


@contextmanager
def _holding(path: Path, what: Path, wait: float) -> Iterator[None]:
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path, timeout=wait)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"{what}: another command is writing there; wait for it or name another") from None
    try:
        yield
    finally:
        lock.release()
