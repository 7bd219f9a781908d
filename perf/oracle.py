"""Accuracy and speed of the rule oracle: `python -m perf.oracle [QUESTIONS.jsonl ...] [--tasks FOLDER]`.

A question file has one {"task", "question", "must", "may"} a line. An answer is exact if it gives every key
of `must` and none outside `must` and `may`; a key outside both is a leak.
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from biogasbench.oracle.rules import RuleOracle
from biogasbench.tasks.common.files import read_text
from biogasbench.tasks.suites.loading import load_tasks

SETS = Path(__file__).parents[1] / "tests" / "oracle" / "sets"
TARGET_MS = 2.0


class Outcome(NamedTuple):
    task: str
    question: str
    missed: list[str]
    leaked: list[str]
    milliseconds: float


def measure(questions: Path, tasks: Path | None = None) -> Iterator[Outcome]:
    """Each question is asked once, so that a word's first look-up is in the time."""
    oracles = {task.id: RuleOracle(task, "all") for task in load_tasks(tasks or questions.with_name("tasks"))}
    for line in filter(str.strip, read_text(questions).split("\n")):
        row = json.loads(line)
        start = time.process_time()
        given = set(oracles[row["task"]].ask(row["question"]).facts)
        milliseconds = 1000 * (time.process_time() - start)
        missed, leaked = set(row["must"]) - given, given - {*row["must"], *row.get("may", ())}
        yield Outcome(row["task"], row["question"], sorted(missed), sorted(leaked), milliseconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", nargs="*", type=Path, default=sorted(SETS.glob("*/questions.jsonl")))
    parser.add_argument("--tasks", type=Path, help="the tasks' folder; by default `tasks` beside each file")
    arguments = parser.parse_args()
    times = []
    for path in arguments.questions:
        outcomes = list(measure(path, arguments.tasks))
        misses = [outcome for outcome in outcomes if outcome.missed or outcome.leaked]
        for miss in misses:
            print(f"  {miss.task}: {miss.question!r} missed {miss.missed} leaked {miss.leaked}")
        exact = 1 - len(misses) / len(outcomes)
        leaks = sum(bool(miss.leaked) for miss in misses) / len(outcomes)
        print(f"{path}: {len(outcomes)} questions, {exact:.1%} exact, {leaks:.1%} with a leak")
        times += [outcome.milliseconds for outcome in outcomes]
    mean, median = statistics.mean(times), statistics.median(times)
    print(f"CPU time a question: mean {mean:.2f} ms, median {median:.2f} ms, most {max(times):.2f} ms")
    if mean >= TARGET_MS:
        raise SystemExit(f"slower than the target of {TARGET_MS:g} ms")


if __name__ == "__main__":
    main()
