import hashlib
import json

from biogasbench.oracle.rules import ORACLE_VERSION, RuleOracle
from biogasbench.tasks.suites.loading import load_tasks
from perf.oracle import SETS


def test_the_oracles_answers_change_only_with_its_version():
    """Stored runs are resumed and verified by these answers, word for word."""
    digest = hashlib.sha256()
    for name in ("shared", "datapoints", "plant_file", "independent"):
        oracles = {task.id: RuleOracle(task, "all") for task in load_tasks(SETS / name / "tasks")}
        for line in (SETS / name / "questions.jsonl").read_text(encoding="utf-8").splitlines():
            row = json.loads(line)
            answer = oracles[row["task"]].ask(row["question"])
            digest.update(json.dumps([answer.facts, answer.text, answer.understood]).encode())
    assert (ORACLE_VERSION, digest.hexdigest()[:16]) == (1, "e1454cf360040a90")
