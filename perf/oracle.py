"""Accuracy and speed of the rule oracle: `python -m perf.oracle [QUESTIONS.jsonl ...] [--tasks FOLDER]`.

A question file has one {"task", "question", "must", "may"} a line. An answer is exact if it gives every key
of `must` and none outside `must` and `may`; a key outside both is a leak. Under the scope `withheld`, a
stated fact drops out of `must`. A task that is not in the folder is one of our suites'.
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from biogasbench.oracle.rules import RuleOracle
from biogasbench.oracle.withheld import facts_to_give
from biogasbench.tasks.common.base import OracleScope
from biogasbench.tasks.common.files import read_text
from biogasbench.tasks.suites.loading import load_task, load_tasks

SETS = Path(__file__).parents[1] / "tests" / "oracle" / "sets"
TARGET_MS = 2.0


class Outcome(NamedTuple):
    task: str
    question: str
    wants_facts: bool
    missed: list[str]
    leaked: list[str]
    milliseconds: float


def measure(questions: Path, scope: OracleScope, folder: Path | None = None) -> Iterator[Outcome]:
    """Each question is asked once, so that a word's first look-up is in the time."""
    rows = [json.loads(line) for line in read_text(questions).split("\n") if line.strip()]
    folder = folder or questions.with_name("tasks")
    own = {task.id: task for task in load_tasks(folder)} if folder.exists() else {}
    tasks = {id: own.get(id) or load_task(id) for id in {row["task"] for row in rows}}
    oracles = {id: RuleOracle(task, scope) for id, task in tasks.items()}
    for row in rows:
        due = (facts_to_give(tasks[row["task"]]) if scope == "withheld" else tasks[row["task"]].facts).keys()
        start = time.process_time()
        given = set(oracles[row["task"]].ask(row["question"]).facts)
        milliseconds = 1000 * (time.process_time() - start)
        must = set(row["must"]) - (tasks[row["task"]].facts.keys() - due)
        missed, leaked = must - given, given - {*must, *row.get("may", ())}
        yield Outcome(row["task"], row["question"], bool(must), sorted(missed), sorted(leaked), milliseconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", nargs="*", type=Path, default=sorted(SETS.glob("*/questions.jsonl")))
    parser.add_argument("--tasks", type=Path, help="the tasks' folder; by default `tasks` beside each file")
    parser.add_argument("--scope", choices=get_args(OracleScope), default="withheld")
    arguments = parser.parse_args()
    times = []
    for path in arguments.questions:
        outcomes = list(measure(path, arguments.scope, arguments.tasks))
        misses = [outcome for outcome in outcomes if outcome.missed or outcome.leaked]
        for miss in misses:
            print(f"  {miss.task}: {miss.question!r} missed {miss.missed} leaked {miss.leaked}")
        exact = 1 - len(misses) / len(outcomes)
        leaks = sum(bool(miss.leaked) for miss in misses) / len(outcomes)
        print(f"{path}: {len(outcomes)} questions, {exact:.1%} exact, {leaks:.1%} with a leak")
        if wanting := [outcome for outcome in outcomes if outcome.wants_facts]:
            exact = 1 - sum(miss.wants_facts for miss in misses) / len(wanting)
            whole = 1 - sum(bool(miss.missed) for miss in misses) / len(wanting)
            print(
                f"  of the {len(wanting)} that deserve a fact: {exact:.1%} exact, {whole:.1%} get all theirs"
            )
        times += [outcome.milliseconds for outcome in outcomes]
    mean, median = statistics.mean(times), statistics.median(times)
    print(f"CPU time a question: mean {mean:.2f} ms, median {median:.2f} ms, most {max(times):.2f} ms")
    if mean >= TARGET_MS:
        raise SystemExit(f"slower than the target of {TARGET_MS:g} ms")


if __name__ == "__main__":
    main()
