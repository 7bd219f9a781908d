import sys
from contextlib import closing

import pytest

from biogasbench.running import prerendering
from biogasbench.running.prerendering import Inputs
from biogasbench.tasks import inputs
from biogasbench.tasks.documents.shown import View
from biogasbench.tasks.suites.loading import load_tasks

TASKS = load_tasks(modality="pdf")[:2]


@pytest.fixture(autouse=True)
def cold(tmp_path, monkeypatch):
    monkeypatch.setenv("BIOGASBENCH_CACHE", str(tmp_path))
    monkeypatch.setattr(prerendering, "FEWEST_TASKS", 1)
    monkeypatch.setattr(prerendering, "PROCESSES", 1)


def test_inputs_are_rendered_in_another_process(monkeypatch):
    monkeypatch.setattr(inputs, "_show_quote", lambda *_: pytest.fail("rendered here"))
    with closing(Inputs(TASKS, View())) as ahead:
        assert all(ahead.read(task).pdfs for task in reversed(TASKS))


@pytest.mark.parametrize("python", ["false", "no-such-program"])
def test_an_input_is_read_although_the_process_fails(monkeypatch, python):
    monkeypatch.setattr(sys, "executable", python)
    with closing(Inputs(TASKS, View())) as ahead:
        assert ahead.read(TASKS[0]).pdfs
