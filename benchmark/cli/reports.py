"""`report` and `compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from biogasbench.cli import options
from biogasbench.cli.output import emit, note, print_table, say

if TYPE_CHECKING:
    from biogasbench.results.comparison import Comparison, Result

app = typer.Typer()


@app.command()
def report(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Run folders.")],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The site's folder. An earlier report is replaced.")
    ],
    public: Annotated[
        bool, typer.Option("--public", help="Leave out all that would give away a private suite.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Write a leaderboard as a static site, with its tables as Markdown, CSV and JSON."""
    from biogasbench.results import formats
    from biogasbench.results.report.site import write_report

    board, unread = write_report(runs, out, public)
    for line in unread:
        note(f"warning: left out: {line}")
    index, entries = out / "index.html", board.ordered("all")
    if json:
        for entry in entries:
            emit({"report": str(index), **entry.model_dump(mode="json")})
        return
    print_table(
        ("rank", "run", "fidelity", "solved", "not ranked because"),
        (
            [formats.rank(e.boards["all"].rank), e.name]
            + [formats.with_interval(e.boards["all"].scores[name]) for name in ("fidelity", "solved")]
            + ["; ".join(e.unranked)]
            for e in entries
        ),
    )
    say(f"Report: {index}")


@app.command()
def compare(first: options.RunArgument, second: options.RunArgument, json: options.Json = False) -> None:
    """Give the second run's scores minus the first's, paired on the tasks that they have in common."""
    from biogasbench.results import comparison
    from biogasbench.results.reading import open_run, read_rows

    result = comparison.compare(read_rows(open_run(first)), read_rows(open_run(second)))
    for warning in result.warnings:
        note(f"warning: {warning}")
    if json:
        emit(result.model_dump(mode="json"))
    else:
        _print_differences(result)
        _print_tasks(result)


def _print_differences(result: "Comparison") -> None:
    from biogasbench.results.formats import percent, points, title
    from biogasbench.results.statistics import MIN_PLANTS

    rows, plants = [], 0
    for metric, change in result.differences.items():
        if change:
            plants, span, verdict = change.plants, "", ""
            if change.low is not None and change.high is not None:
                span = f"{points(change.low)} to {points(change.high)}"
                verdict = "higher" if change.low > 0 else "lower" if change.high < 0 else "not separated"
            means = (side.scores[metric] for side in (result.first, result.second))
            shown = [percent(mean.mean if mean else None) for mean in means]
            rows.append([title(metric).lower(), *shown, points(change.mean), span or "–", verdict or "–"])
    say(f"First:  {result.first.name}")
    say(f"Second: {result.second.name}")
    few = f"; an interval needs {MIN_PLANTS} plants" if plants < MIN_PLANTS else ""
    say(f"Paired tasks: {result.tasks}; plants: {plants}{few}\n")
    print_table(("", "first", "second", "difference", "95 % interval", "second is"), rows)


def _print_tasks(result: "Comparison") -> None:
    from biogasbench.results.formats import percent, points

    def shown(side: "Result") -> str:
        failures = [status for status in side.statuses if status != "scored"]
        return " ".join([percent(side.scores["fidelity"]), *failures])

    say(f"\nTasks whose result changed: {len(result.changed)}")
    if result.changed:
        print_table(
            ("task", "fidelity, first", "second", "difference"),
            ((m.task, shown(m.first), shown(m.second), points(m.change)) for m in result.changed),
        )
    for why, ids in {
        "their fingerprint differs": result.other_fingerprint,
        "only the first run has them": result.only_in_first,
        "only the second run has them": result.only_in_second,
        "a run has no score for them": result.without_score,
    }.items():
        if ids:
            say()
            print_table([f"Tasks not paired, since {why}: {len(ids)}"], ([id] for id in ids))
