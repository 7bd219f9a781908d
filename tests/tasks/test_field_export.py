import json

import pytest

import biogasbench as bb
from biogasbench.cli.tasks import export
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.suites.export import export_suite


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name, value in {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}.items():
        monkeypatch.setenv(name, value)
    datasets = pytest.importorskip("datasets")
    return lambda folder: datasets.load_dataset(str(folder), split="test", cache_dir=str(tmp_path / "cache"))


def test_an_export_loads_with_what_a_model_gets_and_no_answer(tmp_path, load):
    export(tmp_path / "out", "field", ["bollwede-list-*", "bollwede-photo-*"])
    listed, photo = rows = load(tmp_path / "out")
    for row in rows:
        request = bb.first_request(row["id"])
        assert (row["system"], row["prompt"]) == (request.system, request.messages[0].text)
        assert (tmp_path / "out" / row["pdfs"][0]).read_bytes().startswith(b"%PDF")
    assert listed["images"] == [] and [image.size for image in photo["images"]] == [(1488, 768)]
    assert not {"solution", "reference", "facts", "withheld"} & set(rows.column_names)
    assert "holds no answers" in (tmp_path / "out/README.md").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="choose a new folder"):
        export(tmp_path / "out", "field")


def test_an_export_without_pictures_loads_and_has_the_answers_if_asked(tmp_path, load):
    export(tmp_path / "out", "smoke", ["*-text-*-incomplete"], answers=True)
    for row in load(tmp_path / "out"):
        task = bb.load_task(row["id"])
        assert (json.loads(row["facts"]), row["withheld"]) == (task.facts, list(task.withheld))
        assert "BiogasPlant(" in row["solution"]


def test_an_interrupted_export_starts_again_and_leaves_nothing_of_the_first(tmp_path):
    def interrupt(task, shown):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        export_suite("smoke", bb.load_tasks(modality="sketch"), interrupt, tmp_path, answers=False)
    assert list(tmp_path.glob("test/1-1.*"))
    export(tmp_path, "smoke", ["*-text-*"])
    left = {path.name for path in tmp_path.rglob("*")}
    assert left - {".lock"} == {"README.md", "test", "tasks.jsonl"}
