"""The site's tables as Markdown and CSV."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from biogasbench.results import formats
from biogasbench.results.figures import METRICS
from biogasbench.results.leaderboard import BOARDS, Board, Entry, Leaderboard
from biogasbench.results.markdown import table as markdown_table
from biogasbench.results.rows import csv_text
from biogasbench.results.statistics import MIN_PLANTS, Estimate
from biogasbench.results.summary import BUILTIN_LABEL

_SPENT = ("cost", "cost_per_episode", "input_tokens", "output_tokens")


class Table(NamedTuple):
    name: str
    header: Sequence[str]
    rows: list[list[object]]

    def csv(self) -> str:
        """An estimate takes three columns, and a rank two."""
        columns = [(index, end) for index, name in enumerate(self.header) for end in _parts(name)]
        rows = ([_part(row[index], end) for index, end in columns] for row in self.rows)
        return csv_text([self.header[index] + end for index, end in columns], rows)

    def shown(self) -> list[list[str]]:
        """The header, then the rows, for people."""
        rows = ([self._show(*pair) for pair in zip(self.header, row, strict=True)] for row in self.rows)
        return [[formats.title(name) for name in self.header], *rows]

    def _show(self, column: str, cell: object) -> str:
        if isinstance(cell, Estimate):
            return formats.with_interval(cell, signed=self.name == "gaps")
        if isinstance(cell, tuple):
            return formats.rank(cell)
        if isinstance(cell, float):
            return formats.dollars(cell)
        return ("unknown" if column in _SPENT else "–") if cell is None else str(cell)


def tables(board: Leaderboard) -> list[Table]:
    runs = board.ordered("all")
    standings = [_standing(run, name) for name in BOARDS for run in board.ordered(name)]
    return [
        Table("leaderboard", ("board", "rank", "run", "episodes", *METRICS, *_SPENT, "unranked"), standings),
        Table(
            "breakdowns",
            ("run", "by", "value", "episodes", *METRICS),
            [[label(r), s.by, s.value, s.episodes, *s.scores.values()] for r in runs for s in r.breakdowns],
        ),
        Table(
            "gaps",
            ("run", "value", "against", "pairs", *METRICS),
            [[label(r), g.value, g.against, g.pairs, *g.scores.values()] for r in runs for g in r.gaps],
        ),
        Table(
            "repeats",
            ("run", "repeats", "figure", "share"),
            [[label(r), r.repeats, *figure] for r in runs for figure in r.over_repeats.items()],
        ),
        Table(
            "findings",
            ("run", "rule", "subject", "episodes"),
            [[label(r), f.rule, f.subject or "any", f.episodes] for r in runs for f in r.findings],
        ),
    ]


def label(run: Entry) -> str:
    return f"{run.name} ({BUILTIN_LABEL})" if run.builtin else run.name


def markdown(board: Leaderboard) -> str:
    lines = [
        "# biogasbench report",
        "",
        "Scores are percentages, and gaps are points. In brackets: 95 % intervals, clustered by plant, "
        f"where there are at least {MIN_PLANTS} plants.",
    ]
    for heading, table in _sections(board):
        header, *rows = table.shown()
        lines += ["", f"## {heading}", "", markdown_table(header, rows)]
    if unread := board.unreadable + [f"{run.name}: {line}" for run in board.runs for line in run.damaged]:
        lines += ["", "## Could not be read", "", markdown_table(["What"], ([x] for x in unread))]
    return "\n".join(lines) + "\n"


def _standing(run: Entry, board: Board) -> list[object]:
    s = run.boards[board]
    spent = (getattr(s, name) for name in _SPENT)
    return [board, s.rank, label(run), s.episodes, *s.scores.values(), *spent, "; ".join(run.unranked)]


def _sections(board: Leaderboard) -> Iterator[tuple[str, Table]]:
    standings, *others = tables(board)
    for name in BOARDS:
        rows = [row[1:] for row in standings.rows if row[0] == name]
        yield formats.title(name), Table(name, standings.header[1:], rows)
    yield from ((formats.title(table.name), table) for table in others if table.rows)


def _parts(column: str) -> tuple[str, ...]:
    if column == "rank":
        return ("_best", "_worst")
    return ("", "_low", "_high") if column in (*METRICS, "share") else ("",)


def _part(cell: object, end: str) -> object:
    if isinstance(cell, tuple):
        return cell[end == "_worst"]
    return getattr(cell, end.lstrip("_") or "mean") if isinstance(cell, Estimate) else cell
