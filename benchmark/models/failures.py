"""What a failed call means: try again, give up on this call, stop the run, or count it as the model's."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

Cause = Literal[
    "passing",
    "key",
    "quota",
    "address",
    "image",
    "setting",
    "max_tokens",
    "request",
    "context_full",
    "refused",
]


class Failure(Exception):
    """One call that gave no usable reply. The text may hold a key."""

    def __init__(
        self, text: str, status: int | None = None, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(text)
        self.status = status
        """None if no error status arrived: no connection, a timeout, or a 200 that holds no reply."""
        self.headers = {name.lower(): value for name, value in (headers or {}).items()}


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error and those behind it."""
    seen: list[BaseException] = []
    while error is not None and error not in seen:  # LiteLLM's chains can be circular
        yield error
        seen.append(error)
        error = error.__cause__ or error.__context__


_KEY = r"api.?key.{0,12}(invalid|not valid|expired)|(invalid|incorrect).{0,3}api.?key"
_QUOTA = (
    r"insufficient.(quota|balance|credit|funds)|exceeded your current quota|credit balance|out of credits"
    r"|billing.(hard|not.active|error)|(usage|spend|spending).limit|budget.{0,12}exceeded"
)
_SHORT_TERM = r"per.?(minute|second)|retry in"
_MODEL = r"model.not.found|(unknown|invalid|no such).model|model\b.{0,100}(not found|does not exist)"
_CONTEXT = (
    r"context.(length|window|size|limit)|(prompt|input) is too long|maximum prompt length"
    r"|input token count.{0,30}exceeds|input tokens exceed|too many input tokens"
)
_MAX_TOKENS = r"max_(completion_)?tokens\W*(is too large|exceed)"
_POLICY = r"content.(filter|policy|management)|usage polic"
_IMAGE = r"\bimage(s|_url)?\b|multi.?modal|mmproj|\svision\b"
_UNSUPPORTED = r"unsupported|not support|n't support|unrecognized|unknown (param|field|arg)|not permitted"
_SETTING = r"max_tokens|effort|response_format|output_config"


def cause_of(failure: Failure, *, images: bool, settings: Iterable[str]) -> Cause:
    """`settings` names those that were sent. Servers differ in their statuses, so the words count too."""

    def says(pattern: str) -> bool:
        return re.search(pattern, str(failure), re.IGNORECASE) is not None

    status = failure.status or 0
    rejected = 400 <= status < 500 and status not in (408, 409, 429, 499)
    named = "|".join([_UNSUPPORTED, _SETTING, *(rf"\b{re.escape(name)}\b" for name in settings)])
    rules: tuple[tuple[Cause, bool], ...] = (
        ("key", status == 401 or (rejected and says(_KEY))),
        ("quota", status == 402 or (status < 500 and says(_QUOTA) and not says(_SHORT_TERM))),
        ("quota", status == 429 and says(r"per.?day")),
        ("max_tokens", rejected and says(_CONTEXT) and (says(_MAX_TOKENS) or _prompt_fits(failure))),
        ("context_full", status in (400, 413, 422) and says(_CONTEXT)),
        ("refused", status == 400 and says(_POLICY)),
        ("image", images and says(_IMAGE) and (rejected or (status >= 500 and says(_UNSUPPORTED)))),
        ("key", status == 403),
        ("address", 300 <= status < 400 or status in (404, 405, 410) or (rejected and says(_MODEL))),
        ("setting", rejected and says(named)),
        ("request", rejected),
    )
    return next((cause for cause, holds in rules if holds), "passing")


def _prompt_fits(failure: Failure) -> bool:
    """Then only the room kept for the reply overflows the context, and that is the user's setting."""
    limit = re.search(r"context length (?:is|of) (\d{1,9})", str(failure))
    prompt = re.search(r"\b(\d{1,9}) (?:in the messages|of text input|input tokens)", str(failure))
    return bool(limit and prompt and int(prompt[1]) < int(limit[1]))
