"""How long `field` takes to render from a cold cache: `python -m perf.field`. Exits 1 above the target."""

import os
import sys
import time
from contextlib import closing
from tempfile import TemporaryDirectory

from biogasbench.running.prerendering import Inputs
from biogasbench.tasks.documents.shown import DEFAULT_VIEW
from biogasbench.tasks.suites.loading import load_tasks
from biogasbench.tasks.suites.progress import with_progress

TARGET_SECONDS = 180


def main() -> int:
    with TemporaryDirectory() as cache:
        os.environ["BIOGASBENCH_CACHE"] = cache
        start = time.perf_counter()
        tasks = load_tasks("field")
        with closing(Inputs(tasks, DEFAULT_VIEW)) as inputs:
            pictures = sum(
                len(inputs.read(task).images) for task in with_progress(tasks, len(tasks), "rendered")
            )
        seconds = time.perf_counter() - start
    print(f"{len(tasks)} tasks with {pictures} pictures in {seconds:.0f} s (target: {TARGET_SECONDS} s)")
    print(f"Processor time: {sum(os.times()[:4]):.0f} s")
    return int(seconds > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
