"""The options of `run`, and how their text is read."""

import json
import math
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import BadParameter, Option

from biogasbench.tasks.common import base
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.documents import shown
from biogasbench.tasks.suites.catalog import SUITES


def _finite(value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise BadParameter("give a finite number")
    return value


def _positive(value: float | None) -> float | None:
    if _finite(value) is not None and not (value or 0) > 0:
        raise BadParameter("give a number above 0")
    return value


def _option(panel: str, help: str, *names: str, **details: Any) -> Any:
    return Option(*names, help=help, rich_help_panel=panel, **details)


Model = Annotated[
    str | None, Option(metavar="SPEC", help="anthropic/NAME, openai/NAME or any other LiteLLM route.")
]
Out = Annotated[Path | None, Option(metavar="DIR", help="The run folder. The same command resumes it.")]
DryRun = Annotated[bool, Option("--dry-run", help="List the tasks and estimate the cost, with no call.")]
FailUnder = Annotated[
    float | None,
    Option(metavar="PERCENT", min=0, max=100, callback=_finite, help="Exit with 1 below this fidelity."),
]
MinSolved = Annotated[
    float | None,
    Option(metavar="PERCENT", min=0, max=100, callback=_finite, help="Exit with 1 below this share solved."),
]
Label = Annotated[str | None, Option(metavar="TEXT", help="A name for this run's conditions, for reports.")]
Suite = Annotated[
    str | None, _option("Tasks", f"{', '.join(SUITES)}, or a task file or folder. smoke by default.")
]
Repeats = Annotated[int, _option("Tasks", "Episodes for each task.", min=1)]
Shard = Annotated[str | None, _option("Tasks", "Run only part I of N, counted from 1.", metavar="I/N")]

Track = Annotated[
    Literal["text", "tools"] | None, _option("Episode", "How the model acts: text by default, or tool calls.")
]
Rounds = Annotated[int | None, _option("Episode", "Rounds of questions on the text track: 3.", min=0)]
OracleScope = Annotated[
    base.OracleScope | None,
    _option("Episode", "What the oracle gives: by default only what the documents withhold."),
]
MaxTurns = Annotated[int | None, _option("Budgets", "Of a model: 30. Tool calls of an agent: 500.", min=1)]
MaxQuestions = Annotated[int | None, _option("Budgets", "Calls of the tool ask: 100.", min=0)]
MaxLooks = Annotated[int | None, _option("Budgets", "Calls of the tool look: 20.", min=0)]
MaxBuilds = Annotated[int | None, _option("Budgets", "Calls of the tool build: 10.", min=0)]
NoOracle = Annotated[bool, _option("Episode", "Tell the model that it cannot ask.", "--no-oracle")]
OracleModel = Annotated[str | None, _option("Episode", "A model that reads the questions.", metavar="SPEC")]
OracleBaseUrl = Annotated[str | None, _option("Episode", "The address of the oracle model.", metavar="URL")]
NoVision = Annotated[bool, _option("Episode", "The model reads only text: pictures score 0.", "--no-vision")]
PdfAsImage = Annotated[bool, _option("Episode", "Send a PDF's pages, not its text.", "--pdf-as-image")]
PdfAsDocument = Annotated[bool, _option("Episode", "Send a PDF as the file it is.", "--pdf-as-document")]
ImageDetail = Annotated[shown.ImageDetail | None, _option("Episode", "For providers that take it.")]
MaxImageEdge = Annotated[
    int | None, _option("Episode", "Scale pictures down to this.", metavar="PIXELS", min=64)
]
SystemPrompt = Annotated[Path | None, _option("Episode", "Replace the system prompt.", metavar="FILE")]

MaxTokens = Annotated[int | None, _option("Model", "Limit of one reply, reasoning included.", min=1)]
Temperature = Annotated[float | None, _option("Model", "Sampling temperature.", min=0, callback=_finite)]
Seed = Annotated[int | None, _option("Model", "Sampling seed.")]
ReasoningEffort = Annotated[str | None, _option("Model", "In the provider's words.", metavar="LEVEL")]
NoSystemRole = Annotated[
    bool, _option("Model", "Put the instructions into the first message.", "--no-system-role")
]
Params = Annotated[
    list[str] | None, _option("Model", "Any other parameter; JSON or text.", "--param", metavar="KEY=VALUE")
]

Concurrency = Annotated[int, _option("Calls", "Calls at a time.", min=1)]
RateLimit = Annotated[float | None, _option("Calls", "Requests a minute.", metavar="N", callback=_positive)]
RequestTimeout = Annotated[
    float, _option("Calls", "Of silence in a call.", metavar="SECONDS", callback=_positive)
]
CallDeadline = Annotated[float, _option("Calls", "For a whole call.", metavar="SECONDS", callback=_positive)]
NoStream = Annotated[bool, _option("Calls", "For a server that cannot stream.", "--no-stream")]
Batch = Annotated[bool, _option("Calls", "Use the provider's batch API: slow, at half the price.", "--batch")]
Retries = Annotated[int, _option("Calls", "Further tries after a passing fault.", min=0)]
Prices = Annotated[
    str | None,
    _option("Calls", "Dollars for a million tokens: IN,OUT[,CACHE_READ[,CACHE_WRITE]].", metavar="IN,OUT"),
]
MaxCost = Annotated[
    float | None, _option("Calls", "Stop, resumably, at this cost.", metavar="DOLLARS", callback=_positive)
]


def read_shard(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)):
        raise InputError(f"--shard {text!r} is not I/N; write it like 2/8")
    return int(match[1]), int(match[2])


def read_price(text: str) -> dict[str, float]:
    parts = [part.strip().removeprefix("$") for part in text.split(",")]
    if not 2 <= len(parts) <= 4 or not all(re.fullmatch(r"\d{1,9}(\.\d*)?|\.\d+", part) for part in parts):
        raise InputError(f"--price {text!r} is not IN,OUT; give dollars for a million tokens, like 2.5,10")
    return dict(zip(("input", "output", "cache_read", "cache_write"), map(float, parts), strict=False))


def read_params(pairs: list[str]) -> dict[str, Any]:
    """A value is JSON where it reads as JSON, and else text. Messages leave it out: it may be a key."""
    params: dict[str, Any] = {}
    for pair in pairs:
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise InputError("a --param is not KEY=VALUE; write it like top_p=0.9")
        if key in params:
            raise InputError(f"--param {key} is given twice; leave one out")
        try:
            params[key] = json.loads({"True": "true", "False": "false"}.get(text, text), parse_constant=str)
            json.dumps(params[key], allow_nan=False)  # 1e999 reads as infinity
        except (ValueError, RecursionError):
            if text.startswith(("{", "[")):
                raise InputError(f"--param {key} is not valid JSON; check its quotes and brackets") from None
            params[key] = text
    return params
