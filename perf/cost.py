"""What `full` with five repeats costs on a loopback provider: python -m perf.cost --before COMMAND

COMMAND is the `biogasbench` of release 1.0.0, installed elsewhere. The provider bills by the documented rules
(tests/support/provider/billing.py). Its script asks once for what is withheld and then gives the reference
program, so the output is the same in all runs. Each run's own figure is checked against the bill.
"""

import argparse
import json
import math
import os
import subprocess
import sys
from collections.abc import Callable
from tempfile import TemporaryDirectory
from typing import Any

from biogasbench.models.catalog import price_of, shortest_cached
from biogasbench.tasks.suites.loading import load_tasks
from tests.support.provider import Answer, Call, Provider
from tests.support.provider.billing import Bill
from tests.support.provider.solver import solver

TARGET = 0.5
CACHING = {"anthropic/claude-sonnet-4-6": "marks", "openai/gpt-5.6": "marks and end", "openai/gpt-5.4": "any"}
LUCK: dict[str, dict[str, Any]] = {
    "every cache hit": {},
    "the cache lost between rounds": {"forgets": True},
    "that, and 30 % of hits": {"forgets": True, "batch_hits": 0.3},
}
"""A batch's cache hits are best effort. The target is for the first, which is also what 1.0.0 is given."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", required=True, metavar="COMMAND")
    parser.add_argument("--model", action="append", choices=CACHING)
    parser.add_argument("--suite", default="full")
    parser.add_argument("--live", action="store_true", help="also run this release without --batch")
    arguments = parser.parse_args()
    script, now, met = solver(load_tasks(arguments.suite)), [sys.executable, "-m", "biogasbench"], True
    for spec in arguments.model or CACHING:
        run = ["run", "--model", spec, "--suite", arguments.suite]
        before = billed([arguments.before, *run], spec, script)[0]
        print(f"{spec}: 1.0.0 ${before:.2f}", flush=True)
        if arguments.live:
            live = billed([*now, *run], spec, script)[0]
            print(f"  without --batch: ${live:.2f}, {live / before:.3f} of it", flush=True)
        batched = billed([*now, *run, "--batch"], spec, script)
        for luck, cost in zip(LUCK, batched, strict=True):
            print(f"  --batch with {luck}: ${cost:.2f}, {cost / before:.3f} of it", flush=True)
        met &= round(batched[0] / before, 3) <= TARGET
    sys.exit(0 if met else 1)


def billed(command: list[str], spec: str, script: Callable[[Call], str]) -> list[float]:
    """The bill under each kind of luck."""
    price = price_of(spec)
    assert price and price.cache_read
    rates = price.input, price.output, price.cache_read, price.cache_write or price.input
    bills = [Bill(*rates, CACHING[spec], shortest_cached(spec), **luck) for luck in LUCK.values()]

    def answer(call: Call) -> Answer:
        first, *_ = (bill.answer(call, script(call)) for bill in (bills if call.batch else bills[:1]))
        return first

    with TemporaryDirectory() as scratch, Provider(answer, record=False) as provider:
        flags = ["--base-url", provider.url(spec.partition("/")[0]), "--repeats", "5", "--sandbox", "none"]
        done = subprocess.run(
            [*command, *flags, "--out", f"{scratch}/run", "--json"],
            env=os.environ | provider.env,
            capture_output=True,
            text=True,
        )
    summary = json.loads(done.stdout or "{}")
    if summary.get("fidelity") != 100 or not summary["complete"]:
        sys.exit(f"the reference programs did not all score 100: {done.stderr[-2000:]}")
    if not math.isclose(summary["cost"], bills[0].dollars, rel_tol=1e-4):
        sys.exit(f"the run reports ${summary['cost']}, and the bill is ${bills[0].dollars}")
    return [bill.dollars for bill in bills]


if __name__ == "__main__":
    main()
