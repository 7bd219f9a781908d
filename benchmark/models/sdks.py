"""The routes through the anthropic and openai SDKs.

Both post the body as it stands: the typed methods lack some parameters, and would take the reply on trust.
"""

import os
from typing import Any
from urllib.parse import parse_qsl

from biogasbench.models.calling import Send
from biogasbench.models.failures import Failure
from biogasbench.models.keys import NO_KEY, key_from
from biogasbench.models.protocol import Request
from biogasbench.models.wire import Body, Received, chat_body, messages_body, read_completion, read_message
from biogasbench.results.calls import ModelSettings
from biogasbench.tasks.common.base import InputError

_CONNECT = 30.0
"""Seconds. Only the reply deserves the long timeout."""


def anthropic_route(name: str, settings: ModelSettings, timeout: float) -> Send:
    if settings.seed is not None:
        raise InputError("Anthropic's API takes no seed: leave out --seed")
    output = settings.params.get("output_config", {})
    if not isinstance(output, dict):
        raise InputError('the parameter output_config must be a JSON object, such as {"effort": "low"}')
    if settings.reasoning_effort and "effort" in output:
        raise InputError("the effort is given twice, in output_config and as a flag: leave one out")
    token = None if key_from("ANTHROPIC_API_KEY") else key_from("ANTHROPIC_AUTH_TOKEN")
    options = _options("ANTHROPIC", settings, token)
    import anthropic

    client = anthropic.Anthropic(
        **options, timeout=anthropic.Timeout(timeout, connect=min(timeout, _CONNECT))
    )

    def send(request: Request) -> Received:
        if request.json_schema:
            # The API refuses bounds such as `minimum`; this moves them into the descriptions.
            schema = anthropic.transform_schema(request.json_schema)
            request = request.model_copy(update={"json_schema": schema})
        body = {"model": name} | messages_body(request, settings)
        return read_message(_post(anthropic, client, "/v1/messages", body))

    return send


def openai_route(name: str, settings: ModelSettings, timeout: float) -> Send:
    options = _options("OPENAI", settings)
    import openai

    client = openai.OpenAI(**options, timeout=openai.Timeout(timeout, connect=min(timeout, _CONNECT)))

    def send(request: Request) -> Received:
        body = {"model": name} | settings.params | chat_body(request, settings)
        return read_completion(_post(openai, client, "/chat/completions", body))

    return send


def _options(vendor: str, settings: ModelSettings, token: str | None = None) -> Body:
    url = settings.base_url or os.environ.get(f"{vendor}_BASE_URL")
    key = key_from(f"{vendor}_API_KEY")
    if not (key or token or url):
        raise InputError(
            f"{settings.spec} needs a key: set {vendor}_API_KEY, or --base-url for your own server"
        )
    # The SDKs append their path to the whole URL, so a query must travel apart.
    base, _, query = (url or "").partition("?")
    return {
        **({"auth_token": token} if token else {"api_key": key or NO_KEY}),
        "base_url": base or None,
        "default_query": dict(parse_qsl(query)),
        "max_retries": 0,
    }


def _post(sdk: Any, client: Any, path: str, body: Body) -> str:
    try:
        # A redirect would carry the key, or the task, to a host that the user did not name.
        return str(client.post(path, cast_to=str, body=body, options={"follow_redirects": False}))
    except sdk.APIStatusError as error:
        raise Failure(error.response.text, error.status_code, error.response.headers) from error
    except sdk.APIError as error:
        reason = str(error.__cause__ or "")
        raise Failure(str(error) if reason in str(error) else f"{error} {reason}") from error
