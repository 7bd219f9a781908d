"""From a program's code to its status and scores."""

from typing import Literal

from biogasbench.sandbox.protocol import Sandbox
from biogasbench.scorers.findings import shorten
from biogasbench.scorers.score import Score
from biogasbench.scorers.scoring import check_size, score_plant
from biogasbench.tasks.base import Frozen, InputError
from biogasbench.tasks.plant import Build, Failure, Reference

MAX_DETAIL = 500


class Grade(Frozen):
    status: Literal["scored", "no_code", "build_failed", "timeout"]
    detail: str = ""
    """Why the status is not `scored`."""
    build: Build | None = None
    score: Score = Score()


def grade(reference: Reference, code: str, sandbox: Sandbox) -> Grade:
    """The program's fault becomes its status. The task's raises InputError, the sandbox's SandboxError."""
    check_size(reference)
    build = sandbox.build(code)
    if (plant := build.plant) is not None:
        try:
            check_size(plant)
        except InputError as error:
            failure = Failure(error="PlantTooLarge", message=str(error))
            build = build.model_copy(update={"plant": None, "failure": failure})
        else:
            return Grade(status="scored", build=build, score=score_plant(reference, plant))
    assert build.failure is not None
    status: Literal["timeout", "build_failed"] = "timeout" if build.failure.timeout else "build_failed"
    return Grade(status=status, detail=describe_failure(build.failure), build=build)


def describe_failure(failure: Failure) -> str:
    place = f" in line {failure.line}" if failure.line else ""
    return shorten(f"{failure.error}{place}: {failure.message}".removesuffix(": "), MAX_DETAIL)
