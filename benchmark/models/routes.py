"""From a model's spec to a model."""

from urllib.parse import urlsplit

from biogasbench.models.brake import Brake
from biogasbench.models.calling import ProviderModel
from biogasbench.models.catalog import output_limit
from biogasbench.models.gateway import litellm_route
from biogasbench.models.protocol import Model
from biogasbench.models.sdks import anthropic_route, openai_route
from biogasbench.results.calls import CallLimits, ModelSettings
from biogasbench.tasks.common.base import InputError

ANTHROPIC_MAX_TOKENS = 32_000
"""Room for long reasoning, yet few enough to arrive within the default timeout."""

_ROUTES = {"anthropic": anthropic_route, "openai": openai_route}
_OURS = ("model", "messages", "system", "stream", "n")
_DEFAULT_LIMITS = CallLimits()


def open_model(settings: ModelSettings, limits: CallLimits = _DEFAULT_LIMITS) -> Model:
    """Makes no call. Raises InputError for a bad spec, a missing key or a setting that the route lacks."""
    return open_as_given(with_defaults(settings), limits, Brake())


def open_as_given(settings: ModelSettings, limits: CallLimits, brake: Brake) -> Model:
    """Fills in no default, since a run has settled those, perhaps under an earlier release."""
    route, _, name = settings.spec.partition("/")
    if not route or not name or settings.spec.split() != [settings.spec] or route == "builtin":
        raise InputError(
            f"unknown model {settings.spec!r}: write anthropic/NAME, openai/NAME or a LiteLLM route "
            "such as gemini/NAME"
        )
    _check_url(settings.base_url)
    _check_params(settings)
    send = _ROUTES.get(route, litellm_route)(name, settings, limits.request_timeout)
    return ProviderModel(send, settings, limits, brake)


def with_defaults(settings: ModelSettings) -> ModelSettings:
    """The settings as they are sent. Anthropic's API has no default for the length of a reply."""
    if not settings.spec.startswith("anthropic/") or settings.max_tokens or "max_tokens" in settings.params:
        return settings
    limit = min(output_limit(settings.spec) or ANTHROPIC_MAX_TOKENS, ANTHROPIC_MAX_TOKENS)
    return settings.model_copy(update={"max_tokens": limit})


def _check_url(url: str | None) -> None:
    if url is None:
        return
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or url.split() != [url]:
        raise InputError("--base-url is no web address: write it like http://localhost:8080/v1")


def _check_params(settings: ModelSettings) -> None:
    for name in settings.params:
        if name in _OURS:
            raise InputError(f"the benchmark sets the parameter {name} itself: leave it out")
        setting = name.replace("max_completion_tokens", "max_tokens")
        if setting in ModelSettings.model_fields and getattr(settings, setting) is not None:
            raise InputError(f"{name} is given twice, as a parameter and as a flag: leave one out")
