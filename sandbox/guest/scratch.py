"""Measuring and removing a folder that a hostile program has filled."""

import contextlib
import os
from pathlib import Path

from .wire import MAX_SCRATCH_BYTES, MAX_SCRATCH_DEPTH, MAX_SCRATCH_ENTRIES


def is_overfull(folder: str) -> bool:
    """A folder that cannot be read counts as overfull. The limits keep this quick, whatever is in it."""
    size = entries = 0
    pending = [(folder, 0)]
    while pending:
        path, depth = pending.pop()
        try:
            for entry in os.scandir(path):
                entries += 1
                with contextlib.suppress(FileNotFoundError):  # the program may still be at work
                    size += entry.stat(follow_symlinks=False).st_size
                if entries > MAX_SCRATCH_ENTRIES or size > MAX_SCRATCH_BYTES or depth > MAX_SCRATCH_DEPTH:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    pending.append((entry.path, depth + 1))
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return True
    return False


def clear(folder: str) -> bool:
    """Removes the folder unless it is overfull, which could take long."""
    if is_overfull(folder):
        return False
    remove(Path(folder))
    return True


def remove(root: Path) -> None:
    """Unlike `shutil.rmtree`, this copes with any depth and any mode: it moves each subfolder to the top."""
    root.chmod(0o700)
    pending = [root]
    while pending:
        folder = pending.pop()
        for path in list(folder.iterdir()):
            if path.is_symlink() or not path.is_dir():
                path.unlink()
            else:
                path.chmod(0o700)
                pending.append(path.rename(root / os.urandom(12).hex()))
        if folder != root:
            folder.rmdir()
    root.rmdir()
