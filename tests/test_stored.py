"""What a release stored must open whole in every later one. The files in `stored/` are never edited."""

import shutil
from pathlib import Path

import pytest

import biogasbench as bb
from biogasbench.results.explanations import episode_digest
from biogasbench.results.store import read_run
from biogasbench.tasks.plant.solution import write_program
from tests.support.command import json_lines


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("stored") / "1.0.0", tmp_path / "stored")


def test_a_run_opens_and_rescores_to_the_same_figures(stored):
    fidelities = [row.fidelity for row in bb.read_rows(stored / "run")]
    assert fidelities == [100, pytest.approx(100 * 19 / 21)]
    [again] = json_lines("rescore", stored / "run")
    assert (again["episodes"], again["fidelity"]) == (2, pytest.approx(sum(fidelities) / 2))


def test_an_unfinished_run_resumes_under_its_own_rules_and_buys_no_reply_again(stored):
    """Each episode had asked for a stated fact, which that release's oracle gave, and then failed."""
    tasks = bb.load_tasks(stored / "farm.yaml", language="en", regime="incomplete")
    requests = []

    def agent(request):
        requests.append(request)
        return write_program(tasks[0].reference)

    result = bb.run(agent, tasks, out=stored / "unfinished", name="scripted")
    assert (result.summary.complete, result.summary.solved, result.summary.cost) == (True, 100, None)
    assert [len(request.messages) for request in requests] == [3, 3, 3]
    assert all("990 m³" in request.messages[-1].text for request in requests)


def test_a_baseline_and_its_history_open(stored):
    for command in ("list", "history"):
        rows = json_lines("baseline", command, stored / "baseline.yaml")
        assert [row["task"] for row in rows] == ["farm-text-en-complete", "farm-text-en-incomplete"]


def test_a_plant_file_gives_the_same_tasks(stored):
    assert len(bb.load_tasks(stored / "farm.yaml")) == 12
    assert "990 m³" in bb.ask(str(stored / "farm.yaml"), "G1.V_gas", oracle_scope="all").text


def test_a_rubric_with_its_cases_and_judgments_opens(stored):
    files = "--rubric", stored / "rubric.yaml", "--judgments", stored / "judgments.jsonl"
    assert json_lines("judge", stored / "cases.jsonl", *files)[0]["verdict"] == "fail"


def test_an_episode_keeps_the_digest_that_its_explanations_hold(stored):
    digests = [episode_digest(episode) for episode in read_run(stored / "unfinished").episodes]
    assert digests == ["82b2497208fd6fac", "7622a86ccfdbcb51", "3847010e8bc219c4"]
