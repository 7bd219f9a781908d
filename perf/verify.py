"""Time of `verify` on the full suite with five repeats, and the size of its pack: python -m perf.verify"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import biogasbench as bb

TARGET_SECONDS = 60


def timed(*arguments: object, cache: str | None = None) -> float:
    started, env = time.monotonic(), os.environ | ({"BIOGASBENCH_CACHE": cache} if cache else {})
    subprocess.run([sys.executable, "-m", "biogasbench", *map(str, arguments)], check=True, env=env)
    return time.monotonic() - started


def main() -> None:
    with TemporaryDirectory() as scratch:
        run, pack = (
            bb.run("builtin/reference", "full", repeats=5, out=f"{scratch}/run").path,
            Path(scratch, "run.pack"),
        )
        print(f"pack: {timed('pack', run, '--out', pack, '--by', 'perf'):.1f} s")
        seconds = {
            "the folder": timed("verify", run),
            "the pack, with no input rendered yet": timed("verify", pack, cache=f"{scratch}/cache"),
        }
    for what, taken in seconds.items():
        print(f"verify {what}: {taken:.1f} s (target {TARGET_SECONDS})")
    sys.exit(max(seconds.values()) > TARGET_SECONDS)


if __name__ == "__main__":
    main()
