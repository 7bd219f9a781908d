"""The figures of one run: the line that `run --json` prints."""

from collections import Counter
from collections.abc import Collection
from statistics import fmean

from biogasbench.results.calls import total
from biogasbench.results.records import Manifest, Status
from biogasbench.results.rows import Row
from biogasbench.tasks.common.base import Frozen

BUILTIN_LABEL = "harness check, not a model"

_SCORES = ("completeness", "measures", "no_inventions", "fidelity")
_USAGE = ("input_tokens", "cached_tokens", "output_tokens", "reasoning_tokens", "cost", "oracle_cost")
_ORACLE = ("withheld", "withheld_asked", "questions", "needless_questions", "questions_not_understood")


class Summary(Frozen):
    """Scores are percentages, averaged over the episodes that have one. None is unknown."""

    model: str
    builtin: bool
    label: str
    """The model's name as it is shown to people."""
    library: str
    sandbox: str
    shard: tuple[int, int] | None
    complete: bool
    """Every task has a score in every repeat, which no single shard of several can say."""
    planned: int
    episodes: int
    errors: int
    unfinished: int
    """Planned episodes without a score: errors, and those not yet run."""
    statuses: dict[Status, int]
    completeness: float | None
    measures: float | None
    no_inventions: float | None
    fidelity: float | None
    solved: float | None
    input_tokens: int | None
    cached_tokens: int | None
    output_tokens: int | None
    reasoning_tokens: int | None
    cost: float | None
    """US dollars, errors and `oracle_cost` included."""
    oracle_cost: float | None
    withheld: int
    """Like the four counts below, over the episodes that were put to the model and have a score."""
    withheld_asked: int
    questions: int
    needless_questions: int
    questions_not_understood: int


def model_label(manifest: Manifest) -> str:
    return f"{manifest.model.spec} ({BUILTIN_LABEL})" if manifest.builtin else manifest.model.spec


def summarize_rows(manifest: Manifest, rows: Collection[Row]) -> Summary:
    scored = [row for row in rows if row.status != "error"]
    attempted = [row for row in scored if row.status != "unsupported"]
    planned = len(manifest.planned)
    return Summary.model_validate(
        {
            "model": manifest.model.spec,
            "builtin": manifest.builtin,
            "label": model_label(manifest),
            "library": manifest.library,
            "sandbox": manifest.sandbox,
            "shard": manifest.shard,
            "complete": len(scored) == len(manifest.tasks) * manifest.repeats,
            "planned": planned,
            "episodes": len(rows),
            "errors": len(rows) - len(scored),
            "unfinished": planned - len(scored),
            "statuses": dict(Counter(row.status for row in rows).most_common()),
            "solved": fmean(100 * bool(row.solved) for row in scored) if scored else None,
            **{name: fmean(getattr(row, name) for row in scored) if scored else None for name in _SCORES},
            **{name: total(getattr(row, name) for row in rows) for name in _USAGE},
            **{name: sum(getattr(row, name) for row in attempted) for name in _ORACLE},
        }
    )
