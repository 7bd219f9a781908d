"""Stored runs are resumed and verified by the oracle's answers, word for word."""

import hashlib
import json

from biogasbench.oracle.rules import ORACLE_VERSION, RuleOracle
from biogasbench.tasks.suites.loading import load_tasks
from perf.oracle import SETS
from tests.oracle import test_unclear as field


def answers(scope, *sets):
    for name in sets:
        oracles = {task.id: RuleOracle(task, scope) for task in load_tasks(SETS / name / "tasks")}
        for line in (SETS / name / "questions.jsonl").read_text(encoding="utf-8").splitlines():
            row = json.loads(line)
            yield oracles[row["task"]].ask(row["question"])


def pinned(given):
    text = "".join(json.dumps([answer.facts, answer.text, answer.understood]) for answer in given)
    return ORACLE_VERSION, hashlib.sha256(text.encode()).hexdigest()[:16]


def test_the_answers_of_the_scope_all_change_only_with_the_version():
    given = answers("all", "shared", "datapoints", "plant_file", "independent")
    assert pinned(given) == (1, "e1454cf360040a90")


def test_the_answers_of_the_scope_withheld_change_only_with_the_version():
    on_gaps = map(field.oracle().ask, [*field.ON_THE_VALVE, *field.ON_VALUES])
    assert pinned([*answers("withheld", "shared", "plant_file"), *on_gaps]) == (1, "a4a17ba8390096ad")
