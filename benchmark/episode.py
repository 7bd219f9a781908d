"""One episode: the conversation that ends in a program, and the record of how that program did."""

from dataclasses import dataclass, field

from biogasbench import prompt
from biogasbench.models.protocol import UNFINISHED, Message, Model, ProviderError, Request
from biogasbench.oracle.protocol import MAX_QUESTIONS, Answer, Oracle
from biogasbench.replies import read_reply
from biogasbench.results.records import Episode, Exchange, Status, Turn, total_usage
from biogasbench.results.store import media_name
from biogasbench.sandbox.protocol import Sandbox, SandboxError
from biogasbench.scorers.score import Score
from biogasbench.tasks.base import InputError, Words
from biogasbench.tasks.task import Task, TaskInput

_TOO_MANY = Words(
    de="Ich beantworte höchstens {limit} Fragen je Runde. Diese und alle weiteren ({left}) bleiben offen.",
    en="I answer at most {limit} questions a round. This one and all after it ({left}) remain open.",
)


@dataclass
class Conversation:
    """With a `status`, there is no program to grade: `code` is at most a draft."""

    transcript: list[Turn] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)
    code: str | None = None
    status: Status | None = None
    detail: str = ""


def converse(
    task: Task,
    shown: TaskInput,
    model: Model,
    oracle: Oracle | None,
    *,
    rounds: int = prompt.DEFAULT_ROUNDS,
    system_prompt: str | None = None,
    vision: bool = True,
) -> Conversation:
    """Never raises: a fault that is not the model's gives the status `error`, and keeps what was said."""
    talk = Conversation()
    try:
        rounds = prompt.rounds_for(task, rounds) if oracle else 0
        request = prompt.first_request(task, shown, rounds, system_prompt)
        images = tuple(media_name(image.data, image.media_type) for image in shown.images)
        talk.transcript.append(Turn(role="system", text=request.system))
        talk.transcript.append(Turn(role="user", text=request.messages[0].text, images=images))
        if images and not vision:
            talk.status, talk.detail = "unsupported", "the task is a picture, and the model reads only text"
        else:
            _take_turns(talk, task, request, model, oracle, rounds)
    except Exception as error:
        talk.status, talk.detail = "error", describe_error(error)
    return talk


def _take_turns(
    talk: Conversation, task: Task, request: Request, model: Model, oracle: Oracle | None, rounds: int
) -> None:
    # After the rounds, a model that still asks is told once that it cannot, and has one more turn.
    for turn in range(1, rounds + 3):
        reply = model.reply(request)
        text = reply.text.encode(errors="replace").decode()
        talk.transcript.append(Turn(role="assistant", text=text, stop=reply.stop, usage=reply.usage))
        if reply.stop != "end":
            talk.status, talk.detail = UNFINISHED[reply.stop]
            return
        reading = read_reply(text)
        talk.code = reading.code or talk.code
        if not reading.questions or turn == rounds + 2:
            break
        known = len(talk.exchanges)
        if oracle and turn <= rounds:
            _ask(talk, task, oracle, reading.questions, turn)
        answers = prompt.answers(task, talk.exchanges[known:], max(rounds - turn, 0))
        talk.transcript.append(Turn(role="user", text=answers))
        said = (Message(role="assistant", text=text), Message(role="user", text=answers))
        request = Request(system=request.system, messages=request.messages + said)
    if talk.code is None:
        talk.status = "no_code"
        talk.detail = "no reply holds a program" if text.strip() else "the reply is empty"


def _ask(talk: Conversation, task: Task, oracle: Oracle, questions: tuple[str, ...], round: int) -> None:
    for number, question in enumerate(questions[: MAX_QUESTIONS + 1]):
        if number < MAX_QUESTIONS:
            answer = oracle.ask(question)
        else:
            notice = _TOO_MANY[task.language].format(limit=MAX_QUESTIONS, left=len(questions) - number)
            answer = Answer(facts=(), text=notice, understood=False)
        talk.exchanges.append(
            Exchange(
                round=round,
                question=question,
                facts=answer.facts,
                answer=answer.text,
                understood=answer.understood,
            )
        )


def conclude(task: Task, talk: Conversation, sandbox: Sandbox, repeat: int = 1) -> Episode:
    """The record of a conversation, with its program built and scored. Never raises."""
    episode = Episode(
        task=task.info,
        repeat=repeat,
        reference=task.reference,
        withheld=task.withheld,
        status=talk.status or "error",
        detail=talk.detail,
        transcript=tuple(talk.transcript),
        exchanges=tuple(talk.exchanges),
        code=None if talk.status else talk.code,
        score=None if talk.status in (None, "error") else Score(),
        usage=total_usage(turn.usage for turn in talk.transcript if turn.usage),
    )
    return graded(episode, sandbox)


def graded(episode: Episode, sandbox: Sandbox) -> Episode:
    """The episode with its final program, if it has one, built and scored anew. Never raises."""
    if episode.code is None:
        return episode
    try:
        from biogasbench.grading import grade  # NumPy loads here, and so delays no first call.

        outcome = dict(grade(episode.reference, episode.code, sandbox))
    except Exception as error:
        outcome = {"status": "error", "detail": describe_error(error), "build": None, "score": None}
    return episode.model_copy(update=outcome)


def describe_error(error: BaseException) -> str:
    if isinstance(error, SandboxError):
        return f"the sandbox failed: {error}"
    return str(error) if isinstance(error, ProviderError | InputError) else f"{type(error).__name__}: {error}"
