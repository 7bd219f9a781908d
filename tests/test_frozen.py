"""`full` and `smoke` are as release 1.0.0 froze them. `stored/1.0.0/full.txt` is never written again."""

import hashlib
import json
from pathlib import Path

import pytest

import biogasbench as bb
from biogasbench.tasks.render.sketch import layout
from biogasbench.tasks.task import RENDERING_VERSION

PINS = (Path(__file__).with_name("stored") / "1.0.0" / "full.txt").read_text().splitlines()
PLANTS = [
    pytest.param(plant, marks=[pytest.mark.exhaustive] if number % 6 else [])
    for number, plant in enumerate(dict.fromkeys(line.partition("-")[0] for line in PINS))
]


def drawn(task):
    """Every word and figure of a sketch, and its pipes on the grid. Pixels vary with the build of Pillow."""
    return [
        (
            [(label.owner, label.text) for label in sheet.labels],
            [symbol.id for symbol in sheet.symbols],
            [
                (r.medium, r.arrow, r.reference, [(round(x), round(y)) for x, y in r.points])
                for r in sheet.runs
            ],
            [(round(x), round(y)) for x, y in sheet.dots],
        )
        for sheet in layout.lay_out(task.source)
    ]


def pin(task, smoke):
    request = bb.first_request(task)
    [message] = request.messages
    seen = [request.system, message.text, len(message.images), task.modality == "sketch" and drawn(task)]
    digest = hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:16]
    return f"{task.id} {task.fingerprint} {digest}" + " smoke" * (task.id in smoke)


def test_the_suite_keeps_its_tasks_in_their_order_and_their_fingerprints():
    assert RENDERING_VERSION == 1
    assert [[task.id, task.fingerprint] for task in bb.load_tasks("full")] == [
        line.split()[:2] for line in PINS
    ]


@pytest.mark.parametrize("plant", PLANTS)
def test_every_task_keeps_its_fingerprint_and_its_first_request(plant, monkeypatch):
    laid_out, lay_out = {}, layout.lay_out

    def once(source):
        """The picture and the pin come from the same layout."""
        key = source.model_dump_json()
        return laid_out.get(key) or laid_out.setdefault(key, lay_out(source))

    monkeypatch.setattr(layout, "lay_out", once)
    smoke = {task.id for task in bb.load_tasks("smoke")}
    found = [pin(task, smoke) for task in bb.load_tasks("full", globs=[f"{plant}-*"])]
    assert found == [line for line in PINS if line.startswith(f"{plant}-")]
