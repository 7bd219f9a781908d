"""Sees what LiteLLM sends to a provider, and what comes back.

LiteLLM drops pictures on some routes, calls an aborted stream finished, makes up counts of tokens and
waits for ever on a server that drips. It has no hook that all its routes pass, but they all send through
httpx. So `httpx.Client.send` is wrapped, and the wrapper acts only inside our own calls.
"""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from typing import Any

from biogasbench.models.failures import Failure
from biogasbench.models.protocol import Request, attachments
from biogasbench.models.watch import Watch
from biogasbench.models.wire import Received, encoded
from biogasbench.models.wire.chat import CHAT

_TAP: ContextVar["Tap | None"] = ContextVar("tap", default=None)


class Settled(BaseException):
    """Ends LiteLLM's part in a call. It is no Exception, since LiteLLM would rewrite or retry one."""

    def __init__(self, outcome: Received | Failure) -> None:
        self.outcome = outcome


class FilesDropped(Failure):
    """LiteLLM was about to send the request without its pictures or PDFs."""

    def __init__(self, chat: bool, pictures: bool) -> None:
        told = f"LiteLLM leaves out {'pictures' if pictures else 'PDFs'} on this route"
        super().__init__(told, cause="image" if pictures else "document")
        self.chat = chat


class Tap:
    def __init__(self, request: Request, watch: Watch) -> None:
        self.sent = False
        self.chunks: list[bytes] = []
        self._watch, self._files = watch, attachments(request)
        # LiteLLM also asks for tokens and for facts about the model. Only the call itself holds our words.
        text = f"{request.system} {request.messages[0].text}"
        self._word = max(re.findall(r"[A-Za-z]*", text[:2000]), key=len).encode()

    @contextmanager
    def listening(self) -> Iterator[None]:
        _install()
        token = _TAP.set(self)
        try:
            yield
            if not self.sent:  # it went past us, so nothing shows that its pictures were in it
                self._check_files(b"", chat=False)
        finally:
            _TAP.reset(token)

    def send(self, send: Any, request: Any, stream: bool) -> Any:
        """Where the provider speaks Chat Completions, its reply needs no translation and is read here."""
        if request.method != "POST" or self._word not in request.read():
            return send(stream)
        chat = request.url.path.endswith(CHAT.path)
        self._check_files(request.content, chat)
        self.sent = True
        response = send(True)
        try:
            if not response.is_success:
                response.read()
                raise Failure(response.text, response.status_code, response.headers)
            if chat:
                raise Settled(CHAT.receive(response.iter_bytes(), self._watch))
        except Failure as failure:
            raise Settled(failure) from None
        finally:
            if chat or not response.is_success:
                response.close()
        chunks = self._overheard(response, response.iter_bytes(), stream)
        response.iter_bytes = lambda chunk_size=None: chunks
        if not stream:
            response.read()
            del response.iter_bytes
        return response

    def _check_files(self, body: bytes, chat: bool) -> None:
        starts = [(encoded(file)[:4].encode(), file) for file in self._files]
        for start, file in starts:
            if len(re.findall(rb'[",]' + re.escape(start), body)) < sum(start == s for s, _ in starts):
                raise Settled(FilesDropped(chat, file.media_type.startswith("image/")))

    def _overheard(self, response: Any, chunks: Iterator[bytes], stream: bool) -> Iterator[bytes]:
        thinking = False
        with closing(response):
            try:
                for chunk in self._watch.over(chunks):
                    self.chunks.append(chunk)
                    # While Claude thinks without showing it, pings are all that comes.
                    for kind in re.findall(rb'"content_block": ?{"type": ?"(\w+)"|content_block_stop', chunk):
                        thinking = kind == b"thinking"
                    if chunk.strip() and (thinking or not stream):
                        self._watch.alive()
                    yield chunk
            except Failure as failure:
                raise Settled(failure) from None


@cache
def _install() -> None:
    client = import_module("httpx").Client
    original = client.send

    def send(self: Any, request: Any, *, stream: bool = False, **options: Any) -> Any:
        def onward(stream: bool) -> Any:
            return original(self, request, stream=stream, **options)

        tap = _TAP.get()
        return tap.send(onward, request, stream) if tap else onward(stream)

    client.send = send
