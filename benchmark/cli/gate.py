"""A check against a baseline, as `baseline check` and `run --baseline` print it."""

from pathlib import Path

from biogasbench.cli.output import CHECK_FAILED, INCOMPLETE, emit, note, print_table, say
from biogasbench.results.baseline import exports
from biogasbench.results.baseline.checking import Check
from biogasbench.running.gate import BaselineGate

_EXIT = {"passed": 0, "failed": CHECK_FAILED, "stale": CHECK_FAILED, "error": INCOMPLETE}


def check_and_print(gate: BaselineGate, run: Path, json: bool) -> int:
    """Gives the exit status."""
    check, warnings = gate.check(run)
    for warning in warnings:
        note(f"warning: {warning}")
    print_check(check, json)
    return _EXIT[check.status]


def print_check(check: Check, json: bool) -> None:
    if json:
        for case in check.cases:
            emit(case.model_dump(mode="json"))
        return
    say(f"{check.model} in {check.run} against {check.baseline}, {check.time:%Y-%m-%d %H:%M:%S} UTC")
    for case in check.cases:
        say(f"\n{case.status}: {case.case}: {exports.explanation(case)}")
        if case.steps:
            print_table(exports.STEP_COLUMNS, exports.step_rows(case))
    say(f"\nBaseline {exports.headline(check)}")


def warn_if_lax(threshold: float) -> None:
    if warning := exports.threshold_warning(threshold):
        note(warning)
