"""A scripted reply in each protocol, whole or as a stream of events."""

import json

from tests.support.provider.script import Answer, Fault, Raw, signature

STREAM = {"Content-Type": "text/event-stream"}
PIECE = 16
"""Characters in one event: a few tokens, as providers send them."""

_STOPS = {
    "anthropic": {"end": "end_turn", "calls": "tool_use", "truncated": "max_tokens", "refused": "refusal"},
    "openai": {"end": "stop", "calls": "tool_calls", "truncated": "length", "refused": "content_filter"},
    "responses": {
        "end": "completed",
        "calls": "completed",
        "truncated": "max_output_tokens",
        "refused": "content_filter",
    },
}


def encode(reply, protocol, stream=False):
    if isinstance(reply, Raw):
        return reply
    if isinstance(reply, Fault):
        error = {"type": reply.code or "error", "message": reply.message}
        body = {"error": error | {"code": reply.code}}
        if protocol == "anthropic":
            body = {"type": "error", "error": error}
        return Raw(body, reply.status, reply.headers)
    answer = Answer(reply) if isinstance(reply, str) else reply
    if stream:
        return Raw("".join(events(answer, protocol)), headers=STREAM)
    return Raw(_whole(answer, protocol))


def events(answer, protocol):
    """Each as the text that is sent."""
    streamed = _WRITERS[protocol][1](_whole(answer, protocol))
    if protocol == "openai":
        return [*map(event, streamed), "data: [DONE]\n\n"]
    numbers = protocol == "responses"
    return [event(data | ({"sequence_number": n} if numbers else {})) for n, data in enumerate(streamed)]


def event(data):
    name = f"event: {data['type']}\n" if "type" in data else ""
    return f"{name}data: {json.dumps(data)}\n\n"


def _whole(answer, protocol):
    stop = "calls" if answer.calls and answer.stop == "end" else answer.stop
    return _WRITERS[protocol][0](answer, _STOPS[protocol].get(stop, stop))


def _pieces(text):
    return [text[start : start + PIECE] for start in range(0, len(text or ""), PIECE)]


def _message(answer, stop):
    content = []
    if answer.reasoning:
        content += [
            {"type": "thinking", "thinking": answer.reasoning, "signature": signature(answer.reasoning)}
        ]
    if answer.text:
        content += [{"type": "text", "text": answer.text}]
    for use in answer.numbered_calls():
        content += [{"type": "tool_use", "id": use.id, "name": use.name, "input": use.arguments}]
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": answer.model,
        "content": content,
        "stop_reason": stop,
        "stop_sequence": None,
        "usage": {
            "input_tokens": answer.input_tokens - answer.cached_tokens - answer.cache_write_tokens,
            "cache_read_input_tokens": answer.cached_tokens,
            "cache_creation_input_tokens": answer.cache_write_tokens,
            "output_tokens": answer.output_tokens,
            "output_tokens_details": {"thinking_tokens": answer.reasoning_tokens},
        }
        | answer.usage,
    }


def _message_events(message):
    usage = message["usage"]
    late = {name: usage[name] for name in usage if name.startswith("output")}
    early = {name: usage[name] for name in usage if name not in late} | {"output_tokens": 1}
    yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None, "usage": early}}
    yield {"type": "ping"}
    for index, block in enumerate(message["content"]):
        kind = block["type"]
        if kind == "tool_use":
            start, text = block | {"input": {}}, block["input"]
            pieces = _pieces(text if isinstance(text, str) else json.dumps(text))
            deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces]
        else:
            start = dict.fromkeys(block, "") | {"type": kind}
            deltas = [{"type": f"{kind}_delta", kind: piece} for piece in _pieces(block[kind])]
        if kind == "thinking":
            deltas += [{"type": "signature_delta", "signature": block["signature"]}]
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": ending, "usage": late}
    yield {"type": "message_stop"}


def _completion(answer, stop):
    message = {"role": "assistant", "content": answer.text}
    if answer.reasoning:
        message["reasoning_content"] = answer.reasoning
    if answer.calls:
        message["tool_calls"] = [
            {"id": use.id, "type": "function", "function": {"name": use.name, "arguments": use.json}}
            for use in answer.numbered_calls()
        ]
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": answer.model,
        "system_fingerprint": answer.fingerprint,
        "choices": [{"index": 0, "message": message, "finish_reason": stop}],
        "usage": _usage(answer, "prompt", "completion"),
    }


def _usage(answer, sent, written):
    return {
        f"{sent}_tokens": answer.input_tokens,
        f"{written}_tokens": answer.output_tokens,
        "total_tokens": answer.input_tokens + answer.output_tokens,
        f"{sent}_tokens_details": {
            "cached_tokens": answer.cached_tokens,
            "cache_write_tokens": answer.cache_write_tokens,
        },
        f"{written}_tokens_details": {"reasoning_tokens": answer.reasoning_tokens},
    } | answer.usage


def _completion_events(completion):
    [choice] = completion["choices"]
    message, chunk = choice["message"], completion | {"object": "chat.completion.chunk", "usage": None}
    deltas = [{"role": "assistant", "content": ""}]
    for name in ("reasoning_content", "content"):
        deltas += [{name: piece} for piece in _pieces(message.get(name))]
    for index, call in enumerate(message.get("tool_calls", ())):
        function = call["function"]
        parts = [call | {"function": function | {"arguments": ""}}]
        parts += [{"function": {"arguments": piece}} for piece in _pieces(function["arguments"])]
        deltas += [{"tool_calls": [part | {"index": index}]} for part in parts]
    for delta in deltas:
        yield chunk | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
    yield chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]}
    yield chunk | {"choices": [], "usage": completion["usage"]}


def _response(answer, stop):
    output, done = [], {"status": "completed"}
    if answer.reasoning:
        summary = [{"type": "summary_text", "text": answer.reasoning}]
        sealed = signature(answer.reasoning)
        output += [{"type": "reasoning", "id": "rs_1", "summary": summary, "encrypted_content": sealed}]
    if answer.text:
        content = [{"type": "output_text", "text": answer.text, "annotations": []}]
        output += [done | {"type": "message", "id": "msg_1", "role": "assistant", "content": content}]
    for use in answer.numbered_calls():
        call = {"id": f"fc_{use.id}", "call_id": use.id, "name": use.name, "arguments": use.json}
        output += [done | {"type": "function_call"} | call]
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 1,
        "model": answer.model,
        "status": "completed" if stop == "completed" else "incomplete",
        "error": None,
        "incomplete_details": None if stop == "completed" else {"reason": stop},
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": _usage(answer, "input", "output"),
    }


def _response_events(response):
    begun = {"status": "in_progress", "output": [], "usage": None, "incomplete_details": None}
    yield {"type": "response.created", "response": response | begun}
    for index, item in enumerate(response["output"]):
        place = {"output_index": index, "item_id": item["id"]}
        if item["type"] == "message":
            kind, text, empty = "output_text", item["content"][0]["text"], {"content": []}
            place |= {"content_index": 0, "logprobs": []}
        elif item["type"] == "reasoning":
            kind, text, empty = "reasoning_summary_text", item["summary"][0]["text"], {"summary": []}
            place |= {"summary_index": 0}
        else:
            kind, text, empty = "function_call_arguments", item["arguments"], {"arguments": ""}
        yield {"type": "response.output_item.added", "output_index": index, "item": item | empty}
        if item["type"] == "message":
            yield place | {"type": "response.content_part.added", "part": item["content"][0] | {"text": ""}}
        yield from (place | {"type": f"response.{kind}.delta", "delta": piece} for piece in _pieces(text))
        yield {"type": "response.output_item.done", "output_index": index, "item": item}
    yield {"type": f"response.{response['status']}", "response": response}


_WRITERS = {
    "anthropic": (_message, _message_events),
    "openai": (_completion, _completion_events),
    "responses": (_response, _response_events),
}
