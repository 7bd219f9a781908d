"""What LiteLLM would drop or make up on providers with protocols of their own."""

import base64
import json
import zlib

import pytest

from biogasbench.models.protocol import Message, Request
from biogasbench.models.routes import with_defaults
from tests.benchmark.test_models import HELLO, SKETCH, failure_of, provider  # noqa: F401
from tests.benchmark.test_models_streams import clock, slowly  # noqa: F401
from tests.benchmark.test_models_tools import WITH_TOOLS, answered
from tests.support.provider import KEY, Raw
from tests.support.provider.writing import STREAM, event

# ruff: noqa: F811
both_ways = pytest.mark.parametrize("stream", [True, False])


def serve(provider, reply):
    """In place of the provider's protocols. Gives the list of paths and bodies that it is sent."""
    seen = []

    def respond(path, headers, data):
        if data is None or path.endswith("/api/show"):
            return Raw({})
        seen.append((path, json.loads(data)))
        return reply(path, seen[-1][1])

    provider.respond = respond
    return seen


def open_at(provider, spec, **options):
    params = {"api_key": KEY} | options.pop("params", {})
    return provider.model("anthropic", **{"spec": spec, "params": params, "retries": 0} | options)


@pytest.mark.parametrize("route", ["deepseek", "sambanova", "heroku", "docker_model_runner"])
def test_a_picture_is_sent_where_litellm_would_strip_it(route, provider):
    provider.paths |= {f"{start}/chat/completions": "openai" for start in ("", "/v1/v1")}
    open_at(provider, f"{route}/seer", base_url=provider.url()).reply(SKETCH)
    assert [call.messages[0].images for call in provider.calls] == [(SKETCH.messages[0].images[0].data,)]


def test_a_route_that_cannot_carry_a_picture_is_not_called(provider):
    seen = serve(provider, lambda path, body: Raw({}))
    error = failure_of(open_at(provider, "text-completion-openai/blind"), SKETCH)
    assert error.fatal and "--no-vision" in str(error) and not seen


@pytest.mark.parametrize("spec", ["deepseek/deepseek-chat", "openai/deepseek-chat"])
def test_deepseek_gets_the_limit_under_the_name_that_it_knows(spec, provider, monkeypatch):
    monkeypatch.setenv("DEEPSEEK_API_KEY", KEY)
    provider.model(spec=spec, max_tokens=77).reply(HELLO)
    assert (
        provider.calls[0].body["max_tokens"] == 77 and "max_completion_tokens" not in provider.calls[0].body
    )


def test_the_default_limit_is_sent_also_where_litellm_knows_none(provider):
    open_at(provider, "v0/v0-1.0-md", base_url=provider.url()).reply(HELLO)
    assert provider.calls[0].body["max_tokens"] > 0


def ollama(reason="stop", tokens=100):
    def reply(path, body):
        said = {"model": "llama:8b", "message": {"role": "assistant", "content": "plant ="}, "done": False}
        end = said | {"done": True, "done_reason": reason, "prompt_eval_count": tokens, "eval_count": 5}
        last = end | {"message": {"role": "assistant", "content": ""}}
        return Raw(f"{json.dumps(said)}\n{json.dumps(last) if reason else ''}\n" if body["stream"] else end)

    return reply


@both_ways
def test_ollama_keeps_its_turns_its_picture_and_its_reason(stream, provider):
    seen = serve(provider, ollama("length"))
    turns = (*SKETCH.messages, Message(role="assistant", text="Which?"), Message(role="user", text="F1"))
    reply = open_at(provider, "ollama/llama", stream=stream).reply(
        Request(system="Be brief.", messages=turns)
    )
    [(path, body)] = seen
    assert (reply.text, reply.stop, reply.served_model, path) == (
        "plant =",
        "truncated",
        "llama:8b",
        "/api/chat",
    )
    assert [message["role"] for message in body["messages"]] == ["system", "user", "assistant", "user"]
    assert [base64.b64decode(image) for image in body["messages"][1]["images"]] == [turns[0].images[0].data]


def test_ollamas_cut_prompt_and_aborted_stream_are_errors(provider):
    serve(provider, ollama(tokens=2048))
    long = Request(system="Be brief.", messages=(Message(role="user", text="F1 holds 900 m³. " * 1000),))
    assert "OLLAMA_CONTEXT_LENGTH" in str(failure_of(open_at(provider, "ollama/llama"), long))
    seen = serve(provider, ollama(None))
    assert not failure_of(open_at(provider, "ollama/llama", params={"num_ctx": 65536})).fatal
    assert seen[0][1]["options"]["num_ctx"] == 65536


def test_a_model_that_loops_is_truncated_and_no_error(provider):
    loop = (
        json.dumps({"model": "m", "message": {"role": "assistant", "content": "again "}, "done": False})
        + "\n"
    )
    serve(provider, lambda path, body: Raw(loop * 120 + ollama("length")(path, body).body))
    assert open_at(provider, "ollama/llama").reply(HELLO).stop == "truncated"


def gemini(*parts, reason="STOP", usage=True):
    whole = {"candidates": [{"content": {"role": "model", "parts": parts}}], "modelVersion": "gemini-3-001"}
    if reason:
        whole["candidates"][0]["finishReason"] = reason
    if usage:
        whole["usageMetadata"] = {"promptTokenCount": 100, "candidatesTokenCount": 5, "totalTokenCount": 105}
    return lambda path, body: Raw(event(whole), headers=STREAM) if "stream" in path else Raw(whole)


@both_ways
def test_geminis_signature_goes_back_with_its_call(stream, provider):
    call = {"functionCall": {"name": "ask", "args": {"question": "F1?"}}, "thoughtSignature": "c2ln"}
    seen = serve(provider, gemini({"text": "Hm.", "thought": True}, call))
    model = open_at(provider, "gemini/gemini-3-pro-preview", stream=stream)
    reply = model.reply(WITH_TOOLS)
    model.reply(answered(WITH_TOOLS, reply))
    assert (reply.parts[0].text, reply.served_model, reply.usage.output_tokens) == ("Hm.", "gemini-3-001", 5)
    [sent] = [part for part in seen[1][1]["contents"][1]["parts"] if "args" in str(part)]
    assert sent["thoughtSignature"] == "c2ln"
    [declared] = seen[0][1]["tools"][0].values()
    assert [tool["name"] for tool in declared] == ["ask", "look", "build", "submit"]


@both_ways
def test_geminis_own_reason_counts_and_no_usage_is_made_up(stream, provider):
    model = open_at(provider, "gemini/gemini-3-pro-preview", stream=stream)
    serve(provider, gemini({"text": "plant ="}, reason="MAX_TOKENS", usage=not stream))
    reply = model.reply(HELLO)
    assert (reply.stop, reply.usage.input_tokens) == ("truncated", None if stream else 100)
    for reason in ("OTHER", *[None] * stream):
        serve(provider, gemini({"text": "plant ="}, reason=reason))
        assert not failure_of(model).fatal


@both_ways
def test_a_drip_behind_litellm_is_silence(stream, provider, clock):
    serve(provider, lambda path, body: Raw(slowly(iter(lambda: "\n", None), 0.001), headers=STREAM))
    model = open_at(provider, "gemini/gemini-3-pro-preview", stream=stream, request_timeout=20)
    assert "--request-timeout" in str(failure_of(model))


def aws_event(kind, payload):
    names = {":event-type": kind, ":content-type": "application/json", ":message-type": "event"}
    head = b"".join(
        bytes([len(n)]) + n.encode() + b"\7" + len(v).to_bytes(2) + v.encode() for n, v in names.items()
    )
    data = json.dumps(payload).encode()
    frame = (len(head) + len(data) + 16).to_bytes(4) + len(head).to_bytes(4)
    frame += zlib.crc32(frame).to_bytes(4) + head + data
    return frame + zlib.crc32(frame).to_bytes(4)


def test_claude_on_bedrock_streams_with_its_own_limit(provider):
    usage = {"inputTokens": 100, "outputTokens": 5, "totalTokens": 105}
    frames = [
        aws_event("messageStart", {"role": "assistant"}),
        aws_event("contentBlockDelta", {"contentBlockIndex": 0, "delta": {"text": "plant ="}}),
        aws_event("messageStop", {"stopReason": "max_tokens"}),
        aws_event("metadata", {"usage": usage, "metrics": {"latencyMs": 1}}),
    ]
    seen = serve(provider, lambda path, body: Raw(frames))
    spec = "bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0"
    reply = open_at(provider, spec, params={"aws_region_name": "us-east-1"}).reply(HELLO)
    assert (reply.text, reply.stop, reply.usage.input_tokens) == ("plant =", "truncated", 100)
    assert (
        seen[0][1]["inferenceConfig"]["maxTokens"]
        == with_defaults(provider.settings(spec=spec)).max_tokens
        == 64_000
    )
