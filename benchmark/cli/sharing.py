"""`verify` and `pack`."""

from pathlib import Path
from typing import Annotated

import typer

from biogasbench.cli import options
from biogasbench.cli.output import BAD_INPUT, CHECK_FAILED, emit, note, say
from biogasbench.tasks.common.base import InputError

app = typer.Typer()


@app.command()
def verify(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Run folders or packs.")],
    suite: options.VerifiedSuite = None,
    sandbox: options.SandboxOption = "auto",
    pyadm1: options.Pyadm1 = None,
    json: options.Json = False,
) -> None:
    """Replay a run with no model call, and name all that does not follow. Exits with 1 on any difference."""
    from biogasbench.verifying.runs import Verdict, Verifier

    status = 0
    with Verifier(suite, sandbox, pyadm1) as verifier:
        for run in runs:
            try:
                verdict = verifier.verify(run)
            except (InputError, OSError) as error:
                note(f"error: {error}")
                verdict, status = Verdict(episodes=0, differences=("it could not be checked",)), BAD_INPUT
            status = max(status, CHECK_FAILED if verdict.differences else 0)
            if json:
                emit({"run": str(run), "verified": not verdict.differences, **verdict.model_dump()})
                continue
            for kind, lines in (
                ("differs", verdict.differences),
                ("flag", verdict.flags),
                ("note", verdict.notes),
            ):
                for line in lines:
                    say(f"{kind}: {' '.join(line.splitlines())}")
            outcome = "does not verify" if verdict.differences else "verifies"
            say(f"{run} {outcome}; episodes replayed: {verdict.episodes:,}")
    raise typer.Exit(status)


@app.command()
def pack(
    run: options.RunArgument,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="Such as NAME.pack. An earlier pack is replaced.")
    ],
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who ran it.")] = None,
    how: Annotated[
        str | None, typer.Option("--note", metavar="TEXT", help="How, beyond its settings.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Make one small file of a run, without keys or addresses, for `verify`, `report` and `compare`."""
    from biogasbench.verifying import packing

    episodes = packing.pack(run, out, by, how)
    if not by:
        note("warning: the pack does not say who ran it; add --by NAME")
    size = out.stat().st_size
    if json:
        emit({"pack": str(out), "episodes": episodes, "bytes": size})
    else:
        say(f"Packed {out}: {size / 1000:,.0f} kB, episodes: {episodes:,}. It holds the tasks' answers.")
