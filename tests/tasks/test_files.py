import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from biogasbench.reviews.rubric import Case
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.common.files import read_data, validate
from biogasbench.tasks.common.locking import locked_file


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("a:\n\tb: 1\n", "line 2: .* a tab"),
        ("a:\n  b: 1\n\tc: 2\n", "line 3: .* a tab"),
        ("a:\n\xa0\xa0b: 1\n", "line 2: .* a no-break space"),
        ("a:\n  b: 1\n \xa0c: 2\n", "line 3: .* a no-break space"),
        ("a: 1\nb:\xa02\nc: 3\n", "line 2: .* a no-break space"),
        ("a: {b:\xa02, c: 3}\n", "line 1: .* a no-break space"),
        ("a:\n  -\xa0F1 -> N1\n", "line 2: .* a no-break space"),
    ],
)
def test_a_space_that_is_none_is_named(tmp_path, text, named):
    (file := tmp_path / "a.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=named):
        read_data(file)


def test_a_no_break_space_inside_a_value_is_no_fault(tmp_path):
    (file := tmp_path / "a.yaml").write_text("a: 5\xa0m³\nb: Note:\xa0x\nc: \xa07\n", encoding="utf-8")
    assert read_data(file) == {"a": "5\xa0m³", "b": "Note:\xa0x", "c": "\xa07"}


def test_a_deeply_nested_case_gets_a_short_message():
    note = []
    for _ in range(400):
        note = [note]
    with pytest.raises(InputError, match="nested too deeply") as refusal:
        validate(Case, {"id": "a", "input": "q", "output": "a", "note": note}, "cases.jsonl")
    assert len(str(refusal.value)) < 120


def test_writers_of_one_file_take_turns_and_leave_no_lock(tmp_path):
    (file := tmp_path / "count").write_text("0")

    def add_one(_):
        with locked_file(file):
            count = int(file.read_text())
            time.sleep(0.001)
            file.write_text(str(count + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(60)))
    assert (file.read_text(), list(tmp_path.iterdir())) == ("60", [file])
