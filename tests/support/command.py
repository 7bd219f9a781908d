"""The installed command, run as a user runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATAPOINTS = Path(os.environ.get("BIOGASBENCH_DATAPOINTS", ""))
needs_upstream = pytest.mark.skipif(
    not (DATAPOINTS / "old").is_dir(),
    reason="set BIOGASBENCH_DATAPOINTS to a folder with PyADM1ODE's datapoints in old/ and new/",
)


def biogasbench(*args, status=0, env=None, cwd=None):
    done = subprocess.run(
        [sys.executable, "-m", "biogasbench", *map(str, args)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        cwd=cwd,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(*args, **options):
    return [json.loads(line) for line in biogasbench(*args, "--json", **options).stdout.splitlines()]
