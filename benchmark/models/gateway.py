"""Every other provider, through LiteLLM.

LiteLLM smooths over much that decides whose fault an episode is: it drops settings, rewrites statuses and
calls an aborted reply finished. So the provider's own words are read wherever LiteLLM lets them be seen.
"""

import inspect
import json
import logging
import os
import sys
from contextlib import redirect_stdout, suppress
from importlib import import_module
from typing import Any

from biogasbench.models.calling import Send
from biogasbench.models.catalog import price_of
from biogasbench.models.failures import Failure, causes
from biogasbench.models.keys import NO_KEY, key_from, scrub, secrets_of
from biogasbench.models.protocol import Request
from biogasbench.models.wire import Body, Received, cached, chat_body, chat_settings, read_completion
from biogasbench.results.calls import ModelSettings
from biogasbench.tasks.common.base import InputError

_SELF_HOSTED = ("hosted_vllm", "litellm_proxy", "lm_studio", "xinference")
_CLOUD_LOGINS = ("azure", "bedrock", "sagemaker", "vertex_ai")
"""These find credentials in many places, so only a call can tell whether there are any."""
_OURS = ("drop_params", "additional_drop_params", "fallbacks", "max_retries", "num_retries", "timeout")
_NO_SETTINGS = ("allowed_openai_params", "api_version", "base_model", "extra_headers")
_REASON_FIELDS = ("finish_reason", "finishReason", "stop_reason", "stopReason")


def litellm_route(name: str, settings: ModelSettings, timeout: float) -> Send:
    with redirect_stdout(sys.stderr):
        litellm = _import_litellm()
        try:
            access = _access(litellm, settings)
            _check_settings(litellm, settings)
        except InputError:
            raise
        except Exception as error:
            said = scrub(str(error), secrets_of(settings)).partition("\n")[0]
            raise InputError(f"LiteLLM cannot use {settings.spec}: {said}") from None
    price = price_of(settings.spec)
    # Claude caches only what is marked. Other models that cache do so unasked.
    mark_cache = "claude" in name and price is not None and price.cache_write is not None

    def send(request: Request) -> Received:
        body: Body = settings.params | chat_body(request, settings) | access
        if mark_cache and request.system:
            body["messages"][0]["content"] = cached(request.system)
        originals: list[object] = []
        try:
            response = litellm.completion(
                model=settings.spec,
                timeout=timeout,
                max_retries=0,
                logger_fn=lambda call: originals.append(call.get("original_response")),
                **body,
            )
        except Exception as error:
            raise _failure(error, originals) from error
        return read_completion(json.dumps(_restored(response.model_dump(warnings=False), originals)))

    return send


def _import_litellm() -> Any:
    # Without these, the import calls out to the network and loads `.env`.
    os.environ.update(LITELLM_OFFLINE_MODE="true", LITELLM_MODE="PRODUCTION")
    litellm: Any = import_module("litellm")  # by name, or mypy spends minutes reading it
    litellm.suppress_debug_info = True
    litellm.drop_params = False
    logging.getLogger("LiteLLM").disabled = True
    return litellm


def _access(litellm: Any, settings: ModelSettings) -> Body:
    """Address and key. Where a route lacks either, LiteLLM would take OpenAI's."""
    route = settings.spec.partition("/")[0]
    if route not in litellm.provider_list:
        raise InputError(f"unknown provider {route!r}: write anthropic/NAME, openai/NAME or a LiteLLM route")
    url = settings.base_url or settings.params.get("api_base")
    _, _, key, resolved = litellm.get_llm_provider(settings.spec, api_base=url)
    if route in _SELF_HOSTED and not resolved:
        raise InputError(f"{settings.spec} needs the address of your server: pass --base-url")
    access = {"api_base": url} if url else {}
    if key or "api_key" in settings.params or route.startswith(_CLOUD_LOGINS):
        return access
    variable = f"{route.upper().replace('-', '_')}_API_KEY"
    if key := key_from(variable):
        return access | {"api_key": key}
    missing = [name for name in litellm.validate_environment(settings.spec)["missing_keys"] if "_KEY" in name]
    if not missing and route not in litellm.openai_compatible_providers:
        return access
    if url or route in _SELF_HOSTED:
        return access | {"api_key": NO_KEY}
    raise InputError(f"{settings.spec} needs a key: set {missing[0] if missing else variable}")


def _check_settings(litellm: Any, settings: ModelSettings) -> None:
    """A setting is supported if it changes what LiteLLM would send."""
    if taken := next((name for name in _OURS if name in settings.params), None):
        raise InputError(f"the benchmark sets the parameter {taken} itself: leave it out")
    model, provider, _, _ = litellm.get_llm_provider(settings.spec, api_base=settings.base_url)
    translate = litellm.utils.get_optional_params
    known = inspect.signature(translate).parameters
    given = {name: value for name, value in settings.params.items() if name in known}
    fixed = {name: given.pop(name) for name in _NO_SETTINGS if name in given}
    fixed |= {"model": model, "custom_llm_provider": provider}
    for name, value in (given | chat_settings(settings)).items():
        with suppress(litellm.UnsupportedParamsError):
            if translate(**fixed, **{name: value}) != translate(**fixed):
                continue
        shown = name.replace("max_completion_tokens", "max_tokens")
        raise InputError(f"LiteLLM cannot pass {shown}={value} to {settings.spec}: leave it out")


def _failure(error: Exception, originals: list[object]) -> Failure:
    for cause in causes(error):
        response: Any = getattr(cause, "response", None)
        if type(cause).__name__.endswith("StatusError") and response is not None:
            return Failure(response.text, response.status_code, response.headers)
    if originals:
        body = next((text for text in originals if isinstance(text, str) and text), None)
        return Failure(f"the response holds no complete reply: {body}" if body else str(error))
    # Nothing was sent: LiteLLM itself refused, for want of credentials or over a setting.
    return Failure(str(error), getattr(error, "status_code", None))


def _restored(completion: Body, originals: list[object]) -> Body:
    """LiteLLM's reply with the provider's own reason for ending it, and its refusal."""
    fields: Body = {}
    with suppress(StopIteration, ValueError):
        json.loads(next(text for text in originals if isinstance(text, str)), object_hook=fields.update)
    for choice in completion["choices"]:
        native = (choice.get("provider_specific_fields") or {}).get("native_finish_reason")
        choice["finish_reason"] = next(
            (fields[name] for name in _REASON_FIELDS if name in fields), native or choice["finish_reason"]
        )
        if isinstance(fields.get("refusal"), str):
            choice["message"]["refusal"] = fields["refusal"]
    return completion
