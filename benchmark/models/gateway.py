"""Every other provider, through LiteLLM."""

import os
from typing import Any

from biogasbench.models.calling import Send
from biogasbench.models.failures import Failure
from biogasbench.models.protocol import Request
from biogasbench.models.wire import Received, chat_body, read_completion
from biogasbench.results.records import ModelSettings
from biogasbench.tasks.base import InputError


def litellm_route(name: str, settings: ModelSettings, timeout: float) -> Send:
    litellm = _import_litellm()
    route = settings.spec.partition("/")[0]
    if route not in litellm.provider_list:
        raise InputError(f"unknown provider {route!r}: write anthropic/NAME, openai/NAME or a LiteLLM route")

    def send(request: Request) -> Received:
        try:
            response = litellm.completion(
                model=settings.spec,
                api_base=settings.base_url,
                timeout=timeout,
                max_retries=0,
                **settings.params | chat_body(request, settings),
            )
        except Exception as error:
            raise Failure(str(error), getattr(error, "status_code", None)) from error
        return read_completion(response.model_dump_json())

    return send


def _import_litellm() -> Any:
    # Without these, the import calls out to the network and loads `.env`.
    os.environ.update(LITELLM_OFFLINE_MODE="true", LITELLM_MODE="PRODUCTION")
    import litellm

    litellm.suppress_debug_info = True
    return litellm
