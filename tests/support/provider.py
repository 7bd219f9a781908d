"""A model provider on loopback that speaks the OpenAI and the Anthropic protocol.

    with Provider(lambda call: "a reply") as provider:
        biogasbench("run", *provider.flags("anthropic"), env=provider.env)
        model = provider.model("openai", retries=0)
    assert provider.calls[0].messages[0].images

The script maps each Call to a text, an Answer, a Fault or a Raw body; it runs in the request's own thread.
A request that a strict provider would refuse gets a 400, and fails the test when the block ends.
"""

import base64
import io
import json
import os
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from unittest import mock

from PIL import Image

KEY = "sk-loopback-0123456789abcdef"
SPECS = {"anthropic": "anthropic/loopback", "openai": "openai/loopback", "litellm": "hosted_vllm/loopback"}
ROUTES = tuple(SPECS)

_PROTOCOLS = {"/v1/messages": "anthropic", "/v1/chat/completions": "openai"}
_COMMON = {"model", "messages", "max_tokens", "temperature", "top_p", "top_k", "stream", "metadata"}
_FIELDS = {
    "anthropic": _COMMON | {"system", "output_config", "thinking", "stop_sequences", "cache_control"},
    "openai": _COMMON | {"max_completion_tokens", "seed", "reasoning_effort", "response_format", "stop"},
}
_STOPS = {
    "anthropic": {"end": "end_turn", "truncated": "max_tokens", "refused": "refusal"},
    "openai": {"end": "stop", "truncated": "length", "refused": "content_filter"},
}


class Said(NamedTuple):
    role: str
    text: str
    images: tuple[bytes, ...]


@dataclass(frozen=True)
class Call:
    """One request, in the same form for both protocols."""

    protocol: str
    system: str
    messages: tuple[Said, ...]
    schema: dict | None
    key: str | None
    body: dict
    headers: dict
    at: float = field(default_factory=time.monotonic)

    @property
    def text(self):
        """Of the last message."""
        return self.messages[-1].text


@dataclass(frozen=True)
class Answer:
    """`stop` is end, truncated, refused or a provider's own word. Input tokens include the cache's."""

    text: str | None
    stop: str | None = "end"
    input_tokens: int = 100
    output_tokens: int = 20
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    reasoning_tokens: int = 0


@dataclass(frozen=True)
class Fault:
    status: int
    message: str = "scripted fault"
    code: str | None = None
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Raw:
    """A body sent as it is (a dict as JSON). With `cut`, the connection closes halfway through it."""

    body: str | dict
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut: bool = False


def in_turn(*replies):
    """A script that gives these replies in order, and the last one from then on."""
    waiting = list(replies[:-1])
    return lambda call: waiting.pop(0) if waiting else replies[-1]


class Provider:
    def __init__(self, script=lambda call: "ok", *, key=KEY, extra_fields=(), record=True):
        """`key=None` takes any key or none. `extra_fields` may stand in a body besides the usual ones."""
        self.script, self.key, self.extra_fields, self.record = script, key, set(extra_fields), record
        self.paths = dict(_PROTOCOLS)
        self.calls = []
        self.violations = []
        self.env = dict.fromkeys(("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "HOSTED_VLLM_API_KEY"), key or "")

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()
        assert not self.violations, self.violations

    def url(self, route="openai"):
        return f"http://127.0.0.1:{self._server.server_port}" + ("" if route == "anthropic" else "/v1")

    def flags(self, route="openai"):
        return "--model", SPECS[route], "--base-url", self.url(route)

    def settings(self, route="openai", **settings):
        from biogasbench.results.calls import ModelSettings

        return ModelSettings(**{"spec": SPECS[route], "base_url": self.url(route)} | settings)

    def model(self, route="openai", **options):
        """Takes the fields of ModelSettings and of CallLimits."""
        from biogasbench.models.routes import open_model
        from biogasbench.results.calls import CallLimits

        limits = {name: options.pop(name) for name in CallLimits.model_fields if name in options}
        with mock.patch.dict(os.environ, self.env):
            return open_model(self.settings(route, **options), CallLimits(**limits))

    def respond(self, path, headers, data):
        protocol = self.paths.get(path.partition("?")[0])
        if protocol is None:
            return _encode(Fault(404, f"no such path: {path}"), "openai")
        try:
            call = _read_call(protocol, headers, json.loads(data), self.extra_fields)
        except Exception as error:
            self.violations.append(repr(error))
            return _encode(Fault(400, f"malformed request: {error!r}"), protocol)
        if self.record:
            self.calls.append(call)
        if self.key is not None and call.key != self.key:
            return _encode(Fault(401, f"Incorrect API key provided: {call.key}", "invalid_api_key"), protocol)
        try:
            return _encode(self.script(call), protocol)
        except Exception as error:
            self.violations.append(f"the script raised {error!r}")
            return _encode(Fault(400, "the script failed"), protocol)


class _Server(ThreadingHTTPServer):
    request_queue_size = 512


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        data = self.rfile.read(size)
        if len(data) < size:
            raise ConnectionError("the client was stopped while it sent")
        headers = {name.lower(): value for name, value in self.headers.items()}
        raw = self.server.provider.respond(self.path, headers, data)
        body = (raw.body if isinstance(raw.body, str) else json.dumps(raw.body)).encode()
        self.send_response(raw.status)
        for name, value in ({"Content-Type": "application/json"} | raw.headers).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if raw.cut else body)
        self.close_connection |= raw.cut

    def log_message(self, *args):
        pass


def _read_call(protocol, headers, body, extra_fields):
    unknown = set(body) - _FIELDS[protocol] - extra_fields
    assert not unknown, f"unknown fields {unknown}"
    assert body["model"] and not body.get("stream")
    assert None not in body.values(), "a field is null"
    messages = [_read_message(protocol, message) for message in body["messages"]]
    key = headers.get("x-api-key") or headers.get("authorization", "").removeprefix("Bearer ") or None
    if protocol == "anthropic":
        assert headers["anthropic-version"] and body["max_tokens"] > 0
        assert json.dumps(body).count('"cache_control": {') <= 4, "too many cache breakpoints"
        system = (
            _read_message(protocol, {"role": "system", "content": body["system"]}).text
            if "system" in body
            else ""
        )
        output = body.get("output_config", {}).get("format")
        assert output is None or (set(output) == {"type", "schema"} and output["type"] == "json_schema")
    else:
        system = messages.pop(0).text if messages[0].role == "system" else ""
        output = body.get("response_format", {}).get("json_schema")
        assert output is None or (output["name"] and output["strict"] is True)
    assert [m.role for m in messages] == ["user", "assistant"] * (len(messages) // 2) + ["user"]
    return Call(protocol, system, tuple(messages), output and output["schema"], key, body, headers)


def _read_message(protocol, message):
    assert set(message) == {"role", "content"}, f"message fields {set(message)}"
    content = message["content"]
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    assert blocks, "empty content"
    assert protocol == "anthropic" or not any("cache_control" in block for block in blocks)
    texts = [block["text"] for block in blocks if block["type"] == "text"]
    assert protocol == "openai" or all(text.strip() for text in texts), "a blank text block"
    images = tuple(_read_image(protocol, block) for block in blocks if block["type"] != "text")
    assert message["role"] == "user" or not images
    return Said(message["role"], "".join(texts), images)


def _read_image(protocol, block):
    if protocol == "anthropic":
        assert block["type"] == "image" and block["source"]["type"] == "base64"
        media_type, encoded = block["source"]["media_type"], block["source"]["data"]
    else:
        assert block["type"] == "image_url" and block["image_url"]["url"].startswith("data:")
        media_type, encoded = block["image_url"]["url"].removeprefix("data:").split(";base64,")
    assert len(encoded) <= 5 * 2**20, "an image over 5 MB"
    data = base64.b64decode(encoded, validate=True)
    with Image.open(io.BytesIO(data)) as image:
        assert image.get_format_mimetype() == media_type and max(image.size) <= 8000
        image.verify()
    return data


def _encode(reply, protocol):
    if isinstance(reply, Raw):
        return reply
    if isinstance(reply, Fault):
        error = {"type": reply.code or "error", "message": reply.message}
        body = (
            {"type": "error", "error": error}
            if protocol == "anthropic"
            else {"error": error | {"code": reply.code}}
        )
        return Raw(body, reply.status, reply.headers)
    answer = Answer(reply) if isinstance(reply, str) else reply
    stop = _STOPS[protocol].get(answer.stop, answer.stop)
    return Raw((_message if protocol == "anthropic" else _completion)(answer, stop))


def _message(answer, stop):
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "loopback",
        "content": [{"type": "text", "text": answer.text}] if answer.text else [],
        "stop_reason": stop,
        "stop_sequence": None,
        "usage": {
            "input_tokens": answer.input_tokens - answer.cached_tokens - answer.cache_write_tokens,
            "cache_read_input_tokens": answer.cached_tokens,
            "cache_creation_input_tokens": answer.cache_write_tokens,
            "output_tokens": answer.output_tokens,
            "output_tokens_details": {"thinking_tokens": answer.reasoning_tokens},
        },
    }


def _completion(answer, stop):
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": "loopback",
        "choices": [
            {"index": 0, "message": {"role": "assistant", "content": answer.text}, "finish_reason": stop}
        ],
        "usage": {
            "prompt_tokens": answer.input_tokens,
            "completion_tokens": answer.output_tokens,
            "total_tokens": answer.input_tokens + answer.output_tokens,
            "prompt_tokens_details": {
                "cached_tokens": answer.cached_tokens,
                "cache_write_tokens": answer.cache_write_tokens,
            },
            "completion_tokens_details": {"reasoning_tokens": answer.reasoning_tokens},
        },
    }
