"""What LiteLLM's table says of a model. Only an exact entry counts: a guess from the name is often wrong."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from biogasbench.results.calls import Price

_TABLE = "model_prices_and_context_window_backup.json"
_PRICES = {
    "input": "input_cost_per_token",
    "output": "output_cost_per_token",
    "cache_read": "cache_read_input_token_cost",
    "cache_write": "cache_creation_input_token_cost",
}
_KEPT = ("litellm_provider", "supports_vision", "max_output_tokens", *_PRICES.values())


def has_vision(spec: str) -> bool:
    """True unless the entry denies it. Many entries of models that see are silent on it."""
    return _entry(spec).get("supports_vision") is not False


def price_of(spec: str) -> Price | None:
    """The list price. The table writes 0 for some prices that it lacks, so 0 is unknown."""
    entry = _entry(spec)
    rates = {name: round(entry[key] * 1e6, 9) for name, key in _PRICES.items() if entry.get(key)}
    return Price(**rates) if {"input", "output"} <= rates.keys() else None


def output_limit(spec: str) -> int | None:
    """The most tokens that one reply can have."""
    return _entry(spec).get("max_output_tokens")


@cache
def _entry(spec: str) -> dict[str, Any]:
    # Read as a file, because importing LiteLLM takes seconds and hundreds of megabytes.
    package = find_spec("litellm")
    if package is None or package.origin is None:
        return {}
    text = Path(package.origin).with_name(_TABLE).read_text(encoding="utf-8")
    table: dict[str, dict[str, Any]] = json.loads(text, object_hook=_trim)
    if spec in table:
        return table[spec]
    route, _, name = spec.partition("/")
    entry = table.get(name, {})
    provider = entry.get("litellm_provider", "").partition("-")[0]
    return entry if provider in (route, f"{route}_converse", f"{route}_chat") else {}


def _trim(found: dict[str, Any]) -> dict[str, Any]:
    return {key: found[key] for key in _KEPT if key in found} if "litellm_provider" in found else found
