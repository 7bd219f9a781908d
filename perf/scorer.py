"""How long one plant takes to score: `python -m perf.scorer`. Exits 1 if a target is missed."""

import importlib
import math
import sys
import time
from collections.abc import Sequence
from random import Random
from statistics import median

from biogasbench.cli.output import print_table
from biogasbench.scorers.scoring import score_plant
from biogasbench.tasks.plant.graph import Reference
from biogasbench.tasks.suites.loading import load_tasks
from perf.plants import copies, faulty, identical_lines


def measure(references: Sequence[Reference], faults: Sequence[int], rounds: int) -> tuple[list[float], int]:
    """Milliseconds for each renamed and reordered plant, and how many pairings were not proved."""
    random, times, unproven = Random(0), [], 0
    for reference in [*references] * rounds:
        for count in faults:
            plant = faulty(reference, count, random)
            start = time.perf_counter()
            unproven += not score_plant(reference, plant).proven
            times.append(1000 * (time.perf_counter() - start))
    return times, unproven


def main() -> int:
    importlib.import_module("biogasbench.scorers.solver")  # a process pays for SciPy once at most
    suite = list({task.plant: task.reference for task in load_tasks("full")}.values())
    largest, lines = max(suite, key=lambda reference: len(reference.components)), identical_lines(4, 3)
    cases = [  # name, references, numbers of faults, rounds, and the targets for the median and the slowest
        ("suite, correct", suite, [0], 5, 5, math.inf),
        ("suite, 1 to 5 faults", suite, range(1, 6), 3, 5, math.inf),
        ("suite, 15 faults", suite, [15], 2, math.inf, math.inf),
        ("largest plant, 0 to 5 faults", [largest], range(6), 5, math.inf, math.inf),
        ("4 lines of 3 tanks, 1 to 12 faults", [lines], range(1, 13), 10, math.inf, 1000),
        ("10 × largest plant, correct", [copies(largest, 10)], [0], 3, math.inf, math.inf),
        ("10 × largest plant, 1 to 10 faults", [copies(largest, 10)], range(1, 11), 1, math.inf, math.inf),
    ]
    rows, missed = [], False
    for name, references, faults, rounds, median_target, slowest_target in cases:
        times, unproven = measure(references, faults, rounds)
        met = median(times) < median_target and max(times) < slowest_target
        missed |= not met
        verdict = "" if min(median_target, slowest_target) == math.inf else "met" if met else "MISSED"
        size = max(len(reference.components) for reference in references)
        rows.append([name, size, len(times), f"{median(times):.1f}", f"{max(times):.0f}", unproven, verdict])
    print_table(["case", "components", "plants", "median ms", "slowest ms", "unproved", "target"], rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
