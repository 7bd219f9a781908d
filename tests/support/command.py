"""The installed command, run as a user runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
needs_upstream = pytest.mark.skipif(
    not (SHARED / "upstream").is_dir(), reason="PyADM1ODE's datapoints are not in ../shared/upstream"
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
