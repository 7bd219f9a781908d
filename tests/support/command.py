"""The installed command, run as a user runs it."""

import gc
import io
import json
import os
import signal
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from biogasbench.cli import main

ROOT = Path(__file__).parents[2]
DATAPOINTS = Path(os.environ.get("BIOGASBENCH_DATAPOINTS", ""))
needs_upstream = pytest.mark.skipif(
    not (DATAPOINTS / "old").is_dir(),
    reason="set BIOGASBENCH_DATAPOINTS to a folder with PyADM1ODE's datapoints in old/ and new/",
)


def biogasbench(*args, status=0, env=None, cwd=None, own_process=False):
    """The command's entry point is called here, unless the test is about what a new process does."""
    done = (_spawn if own_process else _call)(list(map(str, args)), env or {}, cwd or Path.cwd())
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def _spawn(args, env, cwd):
    command = [sys.executable, "-m", "biogasbench", *args]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | env, cwd=cwd)


def _call(args, env, cwd):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    handler, status = signal.getsignal(signal.SIGTERM), 0
    with (
        patch.object(sys, "argv", ["biogasbench", *args]),
        patch.dict(os.environ, env),
        chdir(cwd),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
        finally:
            signal.signal(signal.SIGTERM, handler)
            gc.unfreeze()
    return subprocess.CompletedProcess(
        args, status, *(text.buffer.getvalue().decode() for text in (out, err))
    )


def json_lines(*args, **options):
    return [json.loads(line) for line in biogasbench(*args, "--json", **options).stdout.splitlines()]
