"""A model provider on loopback. It speaks Anthropic's Messages and OpenAI's Chat Completions and Responses.

    with Provider(lambda call: "a reply") as provider:
        biogasbench("run", *provider.flags("anthropic"), env=provider.env)
        model = provider.model("openai", retries=0)
    assert provider.calls[0].messages[0].images

The script maps each Call to a text, an Answer, a Fault or a Raw body; it runs in the request's own thread.
A text or an Answer is streamed if the request asks for that. A request that a strict provider would refuse
gets a 400, and fails the test when the block ends.

    Answer(calls=[Use("ask", {"question": "How large is F1?"})], reasoning="The size is missing.")
"""

from tests.support.provider.script import Answer, Call, Fault, Raw, Result, Said, Use, in_turn
from tests.support.provider.server import KEY, ROUTES, SPECS, Provider

__all__ = [
    "KEY",
    "ROUTES",
    "SPECS",
    "Answer",
    "Call",
    "Fault",
    "Provider",
    "Raw",
    "Result",
    "Said",
    "Use",
    "in_turn",
]
