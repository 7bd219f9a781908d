from itertools import product
from pathlib import Path

import pytest

from biogasbench.results.calls import Usage
from biogasbench.results.leaderboard import leaderboard
from biogasbench.results.reading import RunRows
from biogasbench.results.records import EpisodeRecord
from biogasbench.results.rows import episode_row
from biogasbench.scorers.score import Score
from biogasbench.tasks.plant.graph import Reference
from biogasbench.tasks.task import TaskInfo
from tests.support.scripted_runs import RULES, manifest_of

TASKS = [
    TaskInfo(id=id, plant=plant, modality=modality, language="en", regime=regime, tier=None, fingerprint=id)
    for plant, modality, regime in product("abcdef", ("text", "sketch"), ("complete", "incomplete"))
    for id in [f"{plant}-{modality}-{regime}"]
]
ALTERED = [TASKS[0].model_copy(update={"fingerprint": "new"}), *TASKS[1:]]


def run(spec, result=50, tasks=TASKS, folder="run", cost=1.0, **fields):
    """`result` is a fidelity or a status, or gives one for a task and a repeat."""
    manifest, rows = manifest_of(tasks, spec, **fields), []
    for task, repeat in manifest.planned:
        outcome = result(task, repeat) if callable(result) else result
        status, fidelity = (outcome, 0) if isinstance(outcome, str) else ("scored", outcome)
        score = None if status == "error" else Score(fidelity=fidelity, solved=fidelity == 100)
        facts = {"status": status, "score": score, "usage": Usage(cost=cost)}
        episode = EpisodeRecord(task=task, repeat=repeat, reference=Reference(components=()), **facts)
        rows.append(episode_row(manifest, episode))
    return RunRows(Path(folder), manifest, rows)


def ranks(board, which="all"):
    return [(entry.name, entry.boards[which].rank) for entry in board.ordered(which)]


def test_a_text_only_model_has_zero_on_sketches_and_a_second_board():
    blind = run("blind", lambda task, _: "unsupported" if task.modality == "sketch" else 90)
    board = leaderboard([blind, run("seeing", 65), run("twin", lambda t, _: 60 if t.plant < "d" else 69)])
    assert ranks(board) == [("seeing", (1, 2)), ("twin", (1, 2)), ("blind", (3, 3))]
    assert ranks(board, "without_sketches")[0] == ("blind", (1, 1))
    scores = board.runs[0].boards["all"].scores
    assert (scores["fidelity"].mean, scores["builds_ran"].mean) == (45, 50)


@pytest.mark.parametrize(
    ("odd", "reason"),
    [
        ({"spec": "builtin/reference"}, "harness check, not a model"),
        ({"result": lambda task, _: "error" if task == TASKS[0] else 100}, "incomplete: 23 of 24"),
        ({"result": "error"}, "incomplete: 0 of 24"),
        ({"shard": (1, 2)}, "incomplete: 12 of 24"),
        ({"tasks": TASKS[1:]}, "other tasks: 23 of its 23"),
        ({"tasks": ALTERED}, "other tasks: 23 of its 24"),
        ({"rules": RULES.model_copy(update={"scoring_version": 2})}, "other scoring version: 2 instead of 1"),
        ({"rules": RULES.model_copy(update={"prompt": "q"})}, "other prompt"),
        ({"rules": RULES.model_copy(update={"oracle": None})}, "other oracle: none instead of rules/1"),
        ({"rules": RULES.model_copy(update={"rounds": 1})}, "other rounds"),
    ],
)
def test_an_unlike_run_is_listed_apart_with_the_reason(odd, reason):
    board = leaderboard([run(**{"spec": "odd", "result": 100} | odd), run("a", 80), run("b", 20, repeats=2)])
    assert [place for _, place in ranks(board)] == [(1, 1), (2, 2), None]
    (given,) = board.runs[0].unranked
    assert given.startswith(reason)


def test_runs_of_one_model_have_names_and_pages_of_their_own():
    runs = [run("m", folder=folder) for folder in ("x/early", "x/late", "y/late")] + [run("other")]
    entries = leaderboard(runs).runs
    assert [e.name for e in entries] == ["m (early)", "m (late) #2", "m (late) #3", "other"]
    assert len({e.id for e in entries}) == 4
    assert [e.name for e in leaderboard(runs, public=True).runs] == ["m #1", "m #2", "m #3", "other"]


def test_unknown_cost_and_tokens_are_not_zero():
    known, unknown = (e.boards["all"] for e in leaderboard([run("a"), run("b", cost=None)]).runs)
    assert (known.cost, known.cost_per_episode, known.input_tokens) == (24, 1, None)
    assert unknown.cost is unknown.cost_per_episode is None


def test_gaps_pair_only_tasks_that_differ_in_one_thing():
    def result(task, _):
        level = 0 if task.plant == "a" else 50
        return level + 20 * (task.modality == "text") + 5 * (task.regime == "complete")

    tasks = [task for task in TASKS if (task.plant, task.modality) != ("a", "sketch")]
    (entry,) = leaderboard([run("m", result, tasks)]).runs
    found = [(gap.value, gap.pairs, round(gap.scores["fidelity"].mean, 6)) for gap in entry.gaps]
    assert found == [("sketch", 10, -20), ("incomplete", 11, -5)]
    slices = {s.value: s.episodes for s in entry.breakdowns}
    assert slices == {"text": 12, "sketch": 10, "en": 22, "complete": 11, "incomplete": 11}


def test_repeats_give_pass_at_k_and_the_share_always_solved():
    (entry,) = leaderboard([run("m", lambda t, r: 100 * (t.modality == "text" or r == 1), repeats=3)]).runs
    means = {name: round(figure.mean, 1) for name, figure in entry.over_repeats.items()}
    assert means == {"pass@1": 66.7, "pass@2": 83.3, "pass@3": 100, "solved_in_every_repeat": 50}
