import json

import pytest

import biogasbench as bb
from biogasbench.models.protocol import ProviderError, Reply
from biogasbench.oracle.protocol import MAX_QUESTIONS
from biogasbench.tasks.suites.loading import load_tasks

(TASK,) = load_tasks(modality="text", language="en", regime="incomplete")
(COMPLETE,) = load_tasks(modality="text", language="en", regime="complete")
ASK = json.dumps({"open_questions": [{"field": TASK.withheld[0]}]})
DRAFT, FINAL = (f"plant = BiogasPlant('{name}')\n" for name in ("draft", "final"))


@pytest.fixture(scope="module")
def talk():
    environments = {}

    def talk(*replies, task=TASK, **options):
        """Plays an episode with these replies, the last one for ever. Gives its record and the requests."""
        key = tuple(options.items())
        environments[key] = environments.get(key) or bb.Environment(sandbox="none", **options)
        episode, requests = environments[key].start(task), []
        while not episode.done:
            reply = replies[min(len(requests), len(replies) - 1)]
            requests.append(episode.request)
            episode.abort(reply) if isinstance(reply, Exception) else episode.step(reply)
        return episode.record(), requests

    yield talk
    for environment in environments.values():
        environment.close()


def test_the_oracles_answer_reaches_the_model(talk):
    result, requests = talk(ASK, FINAL)
    (exchange,) = result.exchanges
    assert (exchange.round, exchange.facts) == (1, TASK.withheld[:1])
    assert exchange.answer in requests[1].messages[-1].text
    assert (result.status, result.code) == ("build_failed", FINAL)
    assert [turn.role for turn in result.transcript] == ["system", *["user", "assistant"] * 2]


@pytest.mark.parametrize(("last", "code"), [(FINAL, FINAL), ("That stands.", DRAFT), ("", DRAFT)])
def test_a_draft_counts_only_if_no_later_code_follows(talk, last, code):
    result, _ = talk(f"```python\n{DRAFT}```\n{ASK}", last)
    assert (result.status, result.code, len(result.exchanges)) == ("build_failed", code, 1)


@pytest.mark.parametrize(("task", "rounds", "answered"), [(TASK, 3, 3), (TASK, 0, 0), (COMPLETE, 3, 0)])
def test_a_model_that_asks_when_it_cannot_is_told_so_once(talk, task, rounds, answered):
    result, requests = talk(ASK, task=task, rounds=rounds)
    assert (len(result.exchanges), len(requests), result.status) == (answered, answered + 2, "no_code")


def test_questions_past_the_limit_are_told_so(talk):
    many = [f"{TASK.withheld[0]} ({n})" for n in range(MAX_QUESTIONS + 7)]
    result, requests = talk(json.dumps({"open_questions": many}), FINAL)
    assert len(result.exchanges) == MAX_QUESTIONS + 1
    assert f"at most {MAX_QUESTIONS} questions a round" in requests[1].messages[-1].text
    assert "(7)" in result.exchanges[-1].answer


@pytest.mark.parametrize(
    ("reply", "status", "detail"),
    [
        ("", "no_code", "empty"),
        ("I cannot help with that.", "no_code", "no reply holds a program"),
        (Reply(text="", stop="refused"), "refused", "refusal"),
        (Reply(text=FINAL, stop="truncated"), "truncated", "output tokens"),
        (Reply(text="", stop="context_full"), "truncated", "context"),
        (ProviderError("down"), "error", "down"),
        (KeyError("bug"), "error", "KeyError"),
    ],
)
def test_each_ending_has_its_status_and_keeps_the_earlier_turns(talk, reply, status, detail):
    result, requests = talk(ASK, reply)
    assert (result.status, len(requests), len(result.exchanges)) == (status, 2, 1)
    assert detail in result.detail


def test_a_picture_for_a_text_model_makes_no_call(talk):
    result, requests = talk(FINAL, task=load_tasks(modality="sketch")[0], vision=False)
    assert (result.status, requests) == ("unsupported", [])


def test_half_a_surrogate_pair_is_not_sent_back(talk):
    _, requests = talk(ASK + "\ud800", FINAL)
    assert requests[1].messages[1].text == ASK + "?"


def test_half_a_surrogate_pair_escaped_in_a_question_is_not_sent_back(talk):
    result, requests = talk(r'{"open_questions": ["What is \ud83d?"]}', FINAL)
    assert result.exchanges[0].question == "What is ??"
    assert "What is ??" in requests[1].messages[-1].text
