"""Time and page size of `biogasbench report`: python -m perf.report

Ten scripted runs of the full suite, with its real prompts, pictures and PDFs. The time is that of the whole
command. `--keep DIR` keeps the runs and the report to look at.
"""

import argparse
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from biogasbench.tasks.suites.loading import load_tasks
from tests.support.scripted_runs import scripted_run

RUNS = 10
TARGET_SECONDS = 20
TARGET_PAGE_BYTES = 1_000_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="DIR")
    keep = parser.parse_args().keep
    with TemporaryDirectory() as scratch:
        folder, tasks = keep or Path(scratch), load_tasks("full")
        runs = [folder / f"run-{number}" for number in range(1, RUNS + 1)]
        for number, run in enumerate(runs, 1):
            if not run.exists():
                scripted_run(run, tasks, f"scripted/level-{number}", care=number / (RUNS + 1), inputs=True)
        command = [
            sys.executable,
            "-m",
            "biogasbench",
            "report",
            *map(str, runs),
            "--out",
            f"{folder}/report",
        ]
        started = time.monotonic()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        seconds, usage = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
        page = (folder / "report/index.html").stat().st_size
    print(
        f"{RUNS} runs of {len(tasks)} episodes: {seconds:.1f} s (target {TARGET_SECONDS}), "
        f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, "
        f"first page {page / 1000:.0f} kB (target {TARGET_PAGE_BYTES // 1000})"
    )
    sys.exit(0 if seconds < TARGET_SECONDS and page < TARGET_PAGE_BYTES else 1)


if __name__ == "__main__":
    main()
