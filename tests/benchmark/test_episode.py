import json

import pytest

from biogasbench.episode import converse
from biogasbench.models.protocol import ProviderError, Reply
from biogasbench.oracle.protocol import MAX_QUESTIONS
from biogasbench.oracle.rules import RuleOracle
from biogasbench.tasks.inputs import read_input
from biogasbench.tasks.loading import load_tasks
from biogasbench.tasks.task import Image, TaskInput

(TASK,) = load_tasks(modality="text", language="en", regime="incomplete")
(COMPLETE,) = load_tasks(modality="text", language="en", regime="complete")
ASK = json.dumps({"open_questions": [{"field": TASK.withheld[0]}]})
DRAFT, FINAL = (f"plant = BiogasPlant('{name}')\n" for name in ("draft", "final"))


class Scripted:
    def __init__(self, *replies):
        self.replies, self.requests = list(replies), []

    def reply(self, request):
        self.requests.append(request)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        if isinstance(reply, Exception):
            raise reply
        return Reply(text=reply) if isinstance(reply, str) else reply


def talk(*replies, task=TASK, **options):
    model = Scripted(*replies)
    return converse(task, read_input(task), model, RuleOracle(task), **options), model.requests


def test_the_oracles_answer_reaches_the_model():
    result, requests = talk(ASK, FINAL)
    (exchange,) = result.exchanges
    assert (exchange.round, exchange.facts) == (1, TASK.withheld[:1])
    assert exchange.answer in requests[1].messages[-1].text
    assert (result.status, result.code) == (None, FINAL)
    assert [turn.role for turn in result.transcript] == ["system", *["user", "assistant"] * 2]


@pytest.mark.parametrize(("last", "code"), [(FINAL, FINAL), ("That stands.", DRAFT), ("", DRAFT)])
def test_a_draft_counts_only_if_no_later_code_follows(last, code):
    result, _ = talk(f"```python\n{DRAFT}```\n{ASK}", last)
    assert (result.status, result.code, len(result.exchanges)) == (None, code, 1)


@pytest.mark.parametrize(("task", "rounds", "answered"), [(TASK, 3, 3), (TASK, 0, 0), (COMPLETE, 3, 0)])
def test_a_model_that_asks_when_it_cannot_is_told_so_once(task, rounds, answered):
    result, requests = talk(ASK, task=task, rounds=rounds)
    assert (len(result.exchanges), len(requests), result.status) == (answered, answered + 2, "no_code")


def test_questions_past_the_limit_are_told_so():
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
def test_each_ending_has_its_status_and_keeps_the_earlier_turns(reply, status, detail):
    result, requests = talk(ASK, reply)
    assert (result.status, len(requests), len(result.exchanges)) == (status, 2, 1)
    assert detail in result.detail


def test_a_picture_for_a_text_model_makes_no_call():
    model, shown = Scripted(FINAL), TaskInput(images=(Image(media_type="image/png", data=b"x"),))
    assert converse(TASK, shown, model, None, vision=False).status == "unsupported"
    assert not model.requests


def test_half_a_surrogate_pair_is_not_sent_back():
    _, requests = talk(ASK + "\ud800", FINAL)
    assert requests[1].messages[1].text == ASK + "?"
