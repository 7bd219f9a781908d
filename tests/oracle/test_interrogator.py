import pytest

import biogasbench as bb
from biogasbench.models.builtin import builtin_model
from biogasbench.models.protocol import Message
from biogasbench.tasks.suites.loading import load_task


@pytest.mark.parametrize(("track", "language"), [("text", "de"), ("tools", "en")])
@pytest.mark.parametrize("scope", ["all", "withheld"])
def test_answers_alone_solve_a_task_only_under_the_scope_all(track, language, scope):
    task, model = (
        load_task(f"rabenwisch-text-{language}-incomplete"),
        builtin_model("builtin/interrogator", None),
    )
    with bb.Environment(track=track, sandbox="local", oracle_scope=scope) as environment:
        episode = environment.start(task)
        while not episode.done:
            blanked = (Message(role="user"), *episode.request.messages[1:])
            episode.step(model.reply(episode.request.model_copy(update={"messages": blanked})))
        score = episode.grade.score
    assert score.solved == (scope == "all")
    assert (score.measures > 0, score.no_inventions) == (True, 100)
