"""The two protocols: what is sent, and what a reply must hold. The SDKs validate no reply themselves."""

import base64
import json
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, Field

from biogasbench.models.failures import Failure
from biogasbench.models.protocol import Message, Request
from biogasbench.results.calls import ModelSettings, Usage
from biogasbench.results.parts import Stop

Body = dict[str, Any]
_Shape = TypeVar("_Shape", bound=BaseModel)

_REASONS: dict[Stop, str] = {
    "end": "stop end_turn stop_sequence eos eos_token complete tool_calls tool_call tool_use function_call",
    "truncated": "length max_tokens",
    "context_full": "model_context_window_exceeded model_length",
    "refused": "refusal content_filter content_filtered guardrail_intervened sensitive error_toxic safety "
    "recitation language blocklist prohibited_content spii image_safety image_prohibited_content",
}
_STOPS = {reason: stop for stop, reasons in _REASONS.items() for reason in reasons.split()}


class Received(NamedTuple):
    """A reply before it is priced."""

    text: str
    stop: Stop
    usage: Usage
    cache_writes: int = 0


def chat_body(request: Request, settings: ModelSettings) -> Body:
    """For OpenAI's Chat Completions, without the user's own parameters."""
    messages = [{"role": "system", "content": request.system}] if request.system else []
    schema = {"name": "reply", "strict": True, "schema": request.json_schema}
    return chat_settings(settings) | _given(
        messages=messages + [_chat_message(message) for message in request.messages],
        response_format={"type": "json_schema", "json_schema": schema} if request.json_schema else None,
    )


def chat_settings(settings: ModelSettings) -> Body:
    return _given(
        max_completion_tokens=settings.max_tokens,
        temperature=settings.temperature,
        seed=settings.seed,
        reasoning_effort=settings.reasoning_effort,
    )


def messages_body(request: Request, settings: ModelSettings) -> Body:
    """For Anthropic's Messages, with the user's own parameters."""
    params: Body = settings.params
    schema = {"type": "json_schema", "schema": request.json_schema} if request.json_schema else None
    output = params.get("output_config", {}) | _given(effort=settings.reasoning_effort, format=schema)
    return params | _given(
        system=cached(request.system) if request.system.strip() else None,
        messages=[_block_message(message) for message in request.messages],
        max_tokens=settings.max_tokens,
        temperature=settings.temperature,
        output_config=output or None,
    )


def cached(system: str) -> list[Body]:
    """Only the system prompt recurs in every episode. Caching the rest would cost more than it saves."""
    return [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}]


def _given(**fields: object) -> Body:
    return {name: value for name, value in fields.items() if value is not None}


def _text(message: Message) -> str:
    """Providers refuse a blank turn, also one that their own model wrote."""
    return message.text if message.text.strip() else "…"


def _chat_message(message: Message) -> Body:
    urls = [f"data:{i.media_type};base64,{base64.b64encode(i.data).decode()}" for i in message.images]
    images: list[Body] = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
    text = _text(message)
    return {"role": message.role, "content": [*images, {"type": "text", "text": text}] if images else text}


def _block_message(message: Message) -> Body:
    sources = [
        {"type": "base64", "media_type": image.media_type, "data": base64.b64encode(image.data).decode()}
        for image in message.images
    ]
    images = [{"type": "image", "source": source} for source in sources]
    return {"role": message.role, "content": [*images, {"type": "text", "text": _text(message)}]}


class _Block(BaseModel):
    type: str
    text: str = ""


_Count = Annotated[int | None, AfterValidator(lambda count: count if 0 <= (count or 0) < 1e12 else None)]
"""Some servers report -1 for unknown."""


class _Details(BaseModel):
    cached_tokens: _Count = None
    cache_write_tokens: _Count = None
    cache_creation_tokens: _Count = None
    reasoning_tokens: _Count = None
    thinking_tokens: _Count = None


class _ChatUsage(BaseModel):
    prompt_tokens: _Count = None
    completion_tokens: _Count = None
    total_tokens: _Count = None
    prompt_tokens_details: _Details | None = None
    completion_tokens_details: _Details | None = None


class _ChatMessage(BaseModel):
    content: str | list[_Block] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _ChatMessage
    finish_reason: str
    error: None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _ChatUsage | None = None
    error: None = None


class _MessageUsage(BaseModel):
    input_tokens: _Count = None
    output_tokens: _Count = None
    cache_read_input_tokens: _Count = None
    cache_creation_input_tokens: _Count = None
    output_tokens_details: _Details | None = None


class _Message(BaseModel):
    content: list[_Block]
    stop_reason: str
    usage: _MessageUsage | None = None


def read_completion(body: str) -> Received:
    completion = _parse(_Completion, body)
    choice, counts = completion.choices[0], completion.usage or _ChatUsage()
    prompt, output = (
        counts.prompt_tokens_details or _Details(),
        counts.completion_tokens_details or _Details(),
    )
    written, reasoning = counts.completion_tokens, output.reasoning_tokens
    if (
        written is not None
        and reasoning
        and counts.total_tokens == (counts.prompt_tokens or 0) + written + reasoning
    ):
        written += reasoning  # the total shows that this server counts reasoning apart
    usage = Usage(
        input_tokens=counts.prompt_tokens,
        cached_tokens=prompt.cached_tokens,
        output_tokens=written,
        reasoning_tokens=reasoning,
    )
    content, refusal = choice.message.content, choice.message.refusal
    return Received(
        text=refusal or (_joined(content) if isinstance(content, list) else content or ""),
        stop="refused" if refusal else _stop(choice.finish_reason),
        usage=usage if counts.prompt_tokens else Usage(),
        cache_writes=prompt.cache_write_tokens or prompt.cache_creation_tokens or 0,
    )


def read_message(body: str) -> Received:
    message = _parse(_Message, body)
    counts = message.usage or _MessageUsage()
    writes = counts.cache_creation_input_tokens or 0
    inputs = (counts.input_tokens or 0) + (counts.cache_read_input_tokens or 0) + writes
    usage = Usage(
        input_tokens=inputs,
        cached_tokens=counts.cache_read_input_tokens,
        output_tokens=counts.output_tokens,
        reasoning_tokens=(counts.output_tokens_details or _Details()).thinking_tokens,
    )
    return Received(
        _joined(message.content), _stop(message.stop_reason), usage if inputs else Usage(), writes
    )


def _parse(shape: type[_Shape], body: str) -> _Shape:
    try:
        return shape.model_validate(json.loads(body))
    except ValueError:
        raise Failure(f"the response holds no complete reply: {body}") from None


def _joined(blocks: list[_Block]) -> str:
    return "".join(block.text for block in blocks if block.type == "text")


def _stop(reason: str) -> Stop:
    """An unknown reason is the provider's fault: it may have cut the text short."""
    if reason.lower() not in _STOPS:
        raise Failure(f"the provider ended the reply with the reason {reason!r}")
    return _STOPS[reason.lower()]
