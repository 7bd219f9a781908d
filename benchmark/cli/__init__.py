"""The command line. Commands parse and print; each imports what it needs when it runs."""

import gc
import sys
from typing import Annotated

import typer

from biogasbench.cli import baseline, doctor, oracle, programs, reports, reviews, runs, tasks
from biogasbench.cli.output import BAD_INPUT, INCOMPLETE, note
from biogasbench.sandbox.protocol import SandboxError
from biogasbench.tasks.common.base import InputError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
for commands in (runs, programs, oracle, reports, reviews, doctor):
    app.add_typer(commands.app)
app.add_typer(tasks.app, name="tasks")
app.add_typer(baseline.app, name="baseline")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("biogasbench", version("biogasbench"))
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Can a language model turn the description of a biogas plant into a correct simulation model?"""


def main() -> None:
    gc.set_threshold(50_000)  # at the usual 700, a tenth of start-up goes into collecting nothing
    try:
        app()
    except (InputError, OSError) as error:
        note(f"error: {error}")
        sys.exit(BAD_INPUT)
    except SandboxError as error:
        note(f"error: the sandbox failed: {error}")
        sys.exit(INCOMPLETE)
