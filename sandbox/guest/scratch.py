"""Measuring and removing a folder that a hostile program has filled."""

import os
from pathlib import Path

from .wire import MAX_SCRATCH_BYTES, MAX_SCRATCH_ENTRIES


def is_overfull(folder: str) -> bool:
    """A folder that cannot be measured, because it is locked or nested too deeply, counts as overfull."""
    size = entries = 0
    pending = [folder]
    while pending:
        try:
            for entry in os.scandir(pending.pop()):
                entries += 1
                size += entry.stat(follow_symlinks=False).st_size
                if entries > MAX_SCRATCH_ENTRIES or size > MAX_SCRATCH_BYTES:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):  # the program is still at work
            continue
        except OSError:
            return True
    return False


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
