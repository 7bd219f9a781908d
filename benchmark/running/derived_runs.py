"""New run folders from stored ones, with no model call: rescored, or merged from shards."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.metadata import version
from itertools import islice
from pathlib import Path

from biogasbench.episode.grading import grade_program, outcome
from biogasbench.results import store
from biogasbench.results.changes import changes, sandboxes
from biogasbench.results.records import EpisodeRecord, Manifest
from biogasbench.results.rows import episode_row
from biogasbench.results.summary import summarize_rows
from biogasbench.running.ledger import Progress
from biogasbench.sandbox.choosing import open_sandbox
from biogasbench.sandbox.protocol import Sandbox, SandboxChoice
from biogasbench.scorers.score import SCORING_VERSION
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.common.files import write_atomically

_BATCH = 128


def rescore(
    run: Path,
    out: Path | None = None,
    *,
    sandbox: SandboxChoice = "auto",
    pyadm1: Path | None = None,
    build_timeout: float | None = None,
) -> Progress:
    """A folder may come from anyone, so its code is confined even if it claims to be a built-in solver's."""
    old = store.read_manifest(run)
    _check_vacant(out)
    timeout = build_timeout or old.build_timeout
    with closing(open_sandbox(sandbox, pyadm1=pyadm1, timeout=timeout)) as builder:
        source = run.resolve()
        changed = {
            "version": version("biogasbench"),
            "rules": old.rules.model_copy(update={"scoring_version": SCORING_VERSION}),
            "library": builder.library,
            "sandbox": builder.kind,
            "build_timeout": timeout,
            "rescored_from": source.name,
        }
        damaged: list[str] = []
        episodes = _regraded(store.read_episodes(run, old, damaged), builder)
        out = out or store.new_folder(source.with_name(f"{source.name}-rescored"))
        return _write(out, old.model_copy(update=changed), [run], episodes, damaged)


def merge(shards: Sequence[Path], out: Path) -> Progress:
    """With a shard missing or unfinished, the run is incomplete, and `run` without --shard resumes it."""
    manifests = [store.read_manifest(path) for path in shards]
    _check_vacant(out)
    whole = manifests[0].model_copy(update={"shard": None, "sandbox": sandboxes(manifests)})
    seen: dict[int, Path] = {}
    for path, manifest in zip(shards, manifests, strict=True):
        if manifest.shard is None:
            raise InputError(f"{path}: not a shard; merge takes the folders of `run --shard I/N`")
        index, count = manifest.shard
        changed = changes(whole, manifest.model_copy(update={"shard": None}))
        if manifests[0].shard and count != manifests[0].shard[1]:
            changed.append(f"the number of shards ({manifests[0].shard[1]} -> {count})")
        if manifest.dealing != whole.dealing:
            changed.append("the release that dealt out its episodes")
        if changed:
            raise InputError(f"{path}: differs from {shards[0]} in {'; '.join(changed)}; leave it out")
        if index in seen:
            raise InputError(f"{path}: shard {index}/{count} is also in {seen[index]}; leave one out")
        seen[index] = path
    damaged: list[str] = []
    stored = (store.read_episodes(*shard, damaged) for shard in zip(shards, manifests, strict=True))
    return _write(out, whole, shards, (episode for shard in stored for episode in shard), damaged)


def _check_vacant(out: Path | None) -> None:
    if out and not store.is_vacant(out):
        raise InputError(f"{out}: not empty; give --out a new or empty folder")


def _regraded(episodes: Iterator[EpisodeRecord], sandbox: Sandbox) -> Iterator[EpisodeRecord]:
    def regraded(record: EpisodeRecord) -> EpisodeRecord:
        if (code := record.code) is None:
            return record
        return record.model_copy(update=outcome(lambda: grade_program(record.reference, code, sandbox)))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while batch := list(islice(episodes, _BATCH)):
            yield from pool.map(regraded, batch)


def _write(
    out: Path,
    manifest: Manifest,
    sources: Sequence[Path],
    episodes: Iterable[EpisodeRecord],
    damaged: list[str],
) -> Progress:
    rows, last_error = [], None
    with store.locked(out):
        _check_vacant(out)
        store.write_manifest(out, manifest)
        for source in sources:
            for file in (*source.glob(f"{store.MEDIA}/[!.]*"), *source.glob(f"{store.JOURNAL}/[!.]*")):
                if file.is_file() and not (file.is_symlink() or file.parent.is_symlink()):
                    write_atomically(out / file.relative_to(source), file.read_bytes())
        for episode in episodes:
            store.write_episode(out, episode)
            rows.append(episode_row(manifest, episode))
            last_error = f"{episode.task.id}: {episode.detail}" if episode.score is None else last_error
        store.write_table(out, rows)
    summary = summarize_rows(manifest, rows)
    return Progress(path=out, summary=summary, damaged=tuple(damaged), last_error=last_error)
