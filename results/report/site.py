"""Writing a report: episode pages as their records are read, then the pages and tables of all runs."""

import json
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from biogasbench.results import store
from biogasbench.results.explanations import accepted_explanations
from biogasbench.results.leaderboard import BOARDS, Leaderboard, leaderboard, run_id
from biogasbench.results.reading import RunRows, open_run, read_rows, run_names
from biogasbench.results.records import EpisodeRecord
from biogasbench.results.report.charts import cost_chart
from biogasbench.results.report.drawing import draw_plant
from biogasbench.results.report.folder import replacing
from biogasbench.results.report.rendering import printable, render
from biogasbench.results.report.tables import label, markdown, tables
from biogasbench.results.rows import Row, csv_text
from biogasbench.results.summary import summarize_rows
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.plant.graph import Plant

_EPISODES_FOR_A_PROCESS = 400
"""Fewer are written in less time than a process takes to start."""


def write_report(paths: Sequence[Path], out: Path, public: bool = False) -> tuple[Leaderboard, list[str]]:
    """What the report shows, and a line for each folder or record that could not be read."""
    runs, unreadable = _open_runs(paths, out)
    with replacing(out) as site:
        runs = _read_runs(runs, None if public else site)
        board = leaderboard(runs, unreadable, public)
        shutil.copytree(Path(__file__).with_name("assets"), site / "assets", copy_function=shutil.copyfile)
        files = {f"{table.name}.csv": table.csv() for table in tables(board)}
        if not public:
            rows = ((label(e), *row) for e, run in zip(board.runs, runs, strict=True) for row in run.rows)
            files["episodes.csv"] = csv_text(("run", *Row._fields), rows)
        files |= {"report.md": printable(markdown(board)), "report.json": _json(board)}
        page = partial(render, board=board, public=public)
        index = page("index.html.j2", root="", BOARDS=BOARDS, cost_chart=cost_chart, downloads=list(files))
        for entry, run in zip(board.runs, runs, strict=True):
            summary = summarize_rows(run.manifest, run.rows)
            files[f"runs/{entry.id}/index.html"] = page(
                "run.html.j2", root="../../", run=entry, summary=summary, rows=[] if public else run.rows
            )
        for name, text in (files | {"index.html": index}).items():
            _write(site / name, text)
    return board, unreadable + [line for run in runs for line in run.damaged]


def _open_runs(paths: Sequence[Path], out: Path) -> tuple[list[RunRows], list[str]]:
    runs, unreadable = [], []
    for place, path in {path.resolve(): path for path in paths}.items():
        if not path.exists():
            raise InputError(f"{path}: no such folder; name folders that `biogasbench run` wrote")
        try:
            runs.append(open_run(path))
        except InputError as error:
            if place != out.resolve() or len(paths) == 1:  # `runs/*` also names an earlier `runs/report`.
                unreadable.append(str(error))
    if not runs:
        raise InputError(unreadable[0] if unreadable else "no run to report; name a run folder")
    return runs, unreadable


def _read_runs(runs: list[RunRows], site: Path | None) -> list[RunRows]:
    read, work = partial(_read_run, site), (runs, run_names(runs), range(len(runs)))
    episodes = sum(len(run.manifest.planned) for run in runs)
    processes = min(os.cpu_count() or 1, len(runs), episodes // _EPISODES_FOR_A_PROCESS)
    if processes < 2:
        return list(map(read, *work))
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        return list(pool.map(read, *work))


def _read_run(site: Path | None, run: RunRows, name: str, index: int) -> RunRows:
    if site is None:
        return read_rows(run)
    explanations = accepted_explanations(run.path)

    def write_page(episode: EpisodeRecord) -> None:
        drawing = None
        if episode.score and episode.status != "unsupported":
            plant = (episode.build and episode.build.plant) or Plant()
            drawing = draw_plant(episode.reference, plant, episode.score)
        page = render(
            "episode.html.j2",
            root="../../",
            name=name,
            manifest=run.manifest,
            episode=episode,
            drawing=drawing,
            media={file for file in episode.media if _share(run.path, file, site)},
            review=explanations.get((episode.task.id, episode.repeat)),
        )
        file = f"{store.episode_name(episode.task.id, episode.repeat)}.html"
        _write(site / "runs" / run_id(index, run.manifest) / file, page)

    return read_rows(run, write_page)


def _share(run: Path, name: str, site: Path) -> bool:
    """Media are named by their content, so all runs share one copy."""
    source, target = store.media_file(run, name), site / "inputs" / name
    if source and not target.exists():
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(source, target)
    return source is not None


def _json(board: Leaderboard) -> str:
    return json.dumps(board.model_dump(mode="json"), indent=1) + "\n"


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
