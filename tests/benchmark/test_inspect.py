import os
import subprocess
import sys
from pathlib import Path

import pytest

import biogasbench as bb
from biogasbench.tasks.plant.solution import write_program
from tests.support.command import biogasbench
from tests.support.provider import KEY, Answer, Provider


def test_the_same_replies_get_the_same_scores_as_in_our_runner(tmp_path):
    log = pytest.importorskip("inspect_ai.log", reason="the extra `inspect` is not installed")
    tasks = bb.load_tasks("smoke")
    numbers = {}
    for number, task in enumerate(tasks):
        opening = bb.first_request(task).messages[0]
        numbers[opening.text, tuple(image.data for image in opening.images)] = number

    def script(call):
        number = numbers[call.messages[0].text, call.messages[0].images]
        task = tasks[number]
        if task.withheld and len(call.messages) == 1:
            return "What is the temperature of F1?"
        program = write_program(task.reference, guess=number % 2 == 1)
        special = {0: Answer(program[:90], stop="truncated"), 1: "No.", 2: program + "builder.add_chp('X')\n"}
        return special.get(number, f"```python\n{program}```")

    with Provider(script) as provider:
        biogasbench("run", *provider.flags("openai"), "--out", tmp_path / "run", env=provider.env)
        ours = {(call.system, call.messages) for call in provider.calls}
        provider.calls.clear()
        command = [
            Path(sys.executable).with_name("inspect"),
            "eval",
            "biogasbench/biogasbench",
            "-T",
            "suite=smoke",
        ]
        command += [
            "--model",
            "openai-api/loop/back",
            "--model-base-url",
            provider.url(),
            "--display",
            "none",
        ]
        env = os.environ | {"LOOP_API_KEY": KEY, "XDG_DATA_HOME": str(tmp_path)}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert {(call.system, call.messages) for call in provider.calls} == ours

    [file] = (tmp_path / "logs").iterdir()
    theirs = {sample.id: sample.score for sample in log.read_eval_log(file).samples}
    rows = bb.read_rows(tmp_path / "run")
    assert len({row.fidelity for row in rows}) > 3
    for row in rows:
        scores = {
            name: getattr(row, name) for name in ("fidelity", "completeness", "measures", "no_inventions")
        }
        assert theirs[row.task].value == scores | {"solved": 100 * row.solved}
        assert theirs[row.task].metadata["status"] == row.status
