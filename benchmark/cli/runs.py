"""`run`, `rescore` and `merge`."""

import gc
import os
import shlex
import signal
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from biogasbench.cli import baseline as gating
from biogasbench.cli import options
from biogasbench.cli import run_options as flags
from biogasbench.cli.output import CHECK_FAILED, INCOMPLETE, emit, note, print_table, say
from biogasbench.sandbox.protocol import DEFAULT_BUILD_TIMEOUT
from biogasbench.tasks.base import InputError

if TYPE_CHECKING:
    from biogasbench.cli.gate import Gate
    from biogasbench.plan import Plan
    from biogasbench.runner import Progress

app = typer.Typer()


@app.command()
def run(
    context: typer.Context,
    model: options.ModelSpec,
    base_url: options.BaseUrl = None,
    out: flags.Out = None,
    dry_run: flags.DryRun = False,
    fail_under: flags.FailUnder = None,
    json: options.Json = False,
    suite: options.Suite = "smoke",
    globs: options.TaskGlobs = None,
    modality: options.Modalities = None,
    language: options.Languages = None,
    regime: options.Regimes = None,
    tier: options.Tiers = None,
    repeats: flags.Repeats = 1,
    shard: flags.Shard = None,
    rounds: flags.Rounds = 3,
    no_oracle: flags.NoOracle = False,
    oracle_model: flags.OracleModel = None,
    oracle_base_url: flags.OracleBaseUrl = None,
    no_vision: flags.NoVision = False,
    pdf_as_image: flags.PdfAsImage = False,
    system_prompt: flags.SystemPrompt = None,
    max_tokens: flags.MaxTokens = None,
    temperature: flags.Temperature = None,
    seed: flags.Seed = None,
    reasoning_effort: flags.ReasoningEffort = None,
    params: flags.Params = None,
    baseline: gating.BaselineOption = None,
    judge: gating.Judge = None,
    judge_base_url: gating.JudgeBaseUrl = None,
    junit: gating.Junit = None,
    summary: gating.Summary = None,
    concurrency: flags.Concurrency = 8,
    rate_limit: flags.RateLimit = None,
    request_timeout: flags.RequestTimeout = 600,
    retries: flags.Retries = 6,
    price: flags.Prices = None,
    max_cost: flags.MaxCost = None,
    sandbox: options.SandboxOption = "auto",
    pyadm1: options.Pyadm1 = None,
    build_timeout: options.BuildTimeout = DEFAULT_BUILD_TIMEOUT,
) -> None:
    """Run a model on a suite, or resume the run in --out.

    builtin/reference and builtin/guesser need no key. They check the harness and are no models.
    """
    gc.set_threshold(50_000)  # Start-up makes many objects and no garbage.
    from biogasbench.plan import Plan
    from biogasbench.results.records import CallLimits, ModelSettings, Price
    from biogasbench.tasks.files import read_text
    from biogasbench.tasks.loading import load_tasks

    def given(option: str) -> bool:
        return getattr(context.get_parameter_source(option), "name", None) != "DEFAULT"

    def assistant(spec: str | None, url: str | None, flag: str, url_flag: str) -> ModelSettings | None:
        if url and not spec:
            raise InputError(f"{url_flag} is the address of {flag}; give both or neither")
        if spec and spec.partition("/")[0] == model.partition("/")[0]:
            url = url or base_url
        return ModelSettings(spec=spec, base_url=url) if spec else None

    gate, prompt = None, read_text(system_prompt) if system_prompt else None
    if baseline:
        from biogasbench.cli.gate import Gate

        if shard:
            raise InputError("a shard cannot be checked alone; merge the shards, then use `baseline check`")
        judge_model = assistant(judge, judge_base_url, "--judge", "--judge-base-url")
        patience = CallLimits(retries=retries, request_timeout=request_timeout)
        gate = Gate(baseline, globs or (), judge_model, patience, junit, summary)
        filters = {"modality": modality, "language": language, "regime": regime, "tier": tier}
        suite, tasks = gate.choose_tasks(suite if given("suite") else None, filters)
        saved = gate.conditions()
        rounds = rounds if given("rounds") else saved.rounds
        oracle_model = oracle_model or (saved.oracle_model if rounds and not no_oracle else None)
        pdf_as_image = pdf_as_image or saved.pdf_as_image
        prompt = saved.system_prompt if prompt is None else prompt
    elif judge or judge_base_url or junit or summary:
        raise InputError("--judge, --junit and --summary need --baseline; name the file to check against")
    else:
        tasks = load_tasks(
            suite, globs=globs or (), modality=modality, language=language, regime=regime, tier=tier
        )
    plan = Plan(
        settings=ModelSettings(
            spec=model,
            base_url=base_url,
            max_tokens=max_tokens,
            temperature=temperature,
            seed=seed,
            reasoning_effort=reasoning_effort,
            params=flags.read_params(params or []),
        ),
        limits=CallLimits(
            concurrency=concurrency,
            requests_per_minute=rate_limit,
            request_timeout=request_timeout,
            retries=retries,
            price=None if price is None else Price(**flags.read_price(price)),
            max_cost=max_cost,
        ),
        shard=None if shard is None else flags.read_shard(shard),
        tasks=tasks,
        suite=suite,
        repeats=repeats,
        rounds=0 if no_oracle else rounds,
        oracle_model=assistant(oracle_model, oracle_base_url, "--oracle-model", "--oracle-base-url"),
        vision=False if no_vision else None,
        pdf_as_image=pdf_as_image,
        system_prompt=prompt,
        sandbox=sandbox,
        pyadm1=pyadm1,
        build_timeout=build_timeout,
    )
    if plan.builtin and (unused := plan.settings.model_dump(exclude={"spec"}, exclude_defaults=True)):
        note(f"warning: {model} calls no provider, so it does not use {', '.join(unused)}")
    if dry_run:
        _print_estimate(plan, json)
    else:
        _finish(_run_on_display(plan, out, json), json, fail_under, gate)


@app.command()
def rescore(
    run: options.RunArgument,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="RUN-rescored by default.")] = None,
    json: options.Json = False,
    sandbox: options.SandboxOption = "auto",
    pyadm1: options.Pyadm1 = None,
    build_timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", min=0.01, help="The run's own by default.")
    ] = None,
) -> None:
    """Build and score a run's saved code again, into a new folder and with no model call."""
    from biogasbench import derived_runs
    from biogasbench.cli.progress import introduce

    end = derived_runs.rescore(run, out, sandbox=sandbox, pyadm1=pyadm1, build_timeout=build_timeout)
    introduce(end)
    _finish(end, json)


@app.command()
def merge(
    shards: Annotated[list[Path], typer.Argument(metavar="SHARD...", help="Folders of `run --shard`.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the whole run.")],
    json: options.Json = False,
) -> None:
    """Join the shards of a run."""
    from biogasbench import derived_runs
    from biogasbench.cli.progress import introduce

    end = derived_runs.merge(shards, out)
    introduce(end)
    _finish(end, json)


def _run_on_display(plan: "Plan", out: Path | None, json: bool) -> "Progress":
    from biogasbench.cli.progress import Display
    from biogasbench.runner import run_plan

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    display = Display()
    try:
        with closing(display):
            return run_plan(plan, out, display)
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if display.latest:
            _report(display.latest.model_copy(update={"stopped": "interrupted"}), json)
        else:
            note("interrupted before any call")
        sys.stdout.flush()
        # Threads are still in calls and renderers, and an orderly exit would wait for them.
        os._exit(INCOMPLETE)
    finally:
        gc.freeze()  # Spares the exit a last collection over all that the SDKs have loaded.


def _report(end: "Progress", json: bool) -> None:
    from biogasbench.cli.progress import print_result

    summary = end.summary
    print_result(end, json)
    if end.stopped:
        note(f"stopped: {end.stopped}")
    elif end.last_error:
        note(f"last error: {end.last_error}")
    if summary.unfinished:
        resume = f"the run's command with --out {shlex.quote(str(end.path))} resumes it"
        note(f"incomplete: {summary.unfinished} of {summary.planned} episodes have no score; {resume}")


def _finish(end: "Progress", json: bool, fail_under: float | None = None, gate: "Gate | None" = None) -> None:
    _report(end, json)
    status = gate.check(end.path, json) if gate else 0
    fidelity = end.summary.fidelity
    if end.summary.unfinished:
        raise typer.Exit(status or INCOMPLETE)
    if fail_under is not None and fidelity is not None and fidelity < fail_under:
        note(f"failed: fidelity is {fidelity:g} %, and --fail-under is {fail_under:g}")
        raise typer.Exit(CHECK_FAILED)
    raise typer.Exit(status)


def _print_estimate(plan: "Plan", json: bool) -> None:
    from biogasbench.estimate import estimate, total
    from biogasbench.results.formats import dollars

    tasks = estimate(plan)
    whole = total(tasks)
    if json:
        details = [task.model_dump() for task in tasks]
        label = {"dry_run": True, "model": plan.settings.spec, "builtin": plan.builtin}
        emit(label | whole.model_dump(exclude={"task"}) | {"tasks": details})
        return
    print_table(
        ("task", "episodes", "calls", "tokens in", "tokens out", "cost"),
        (
            (e.task, e.episodes, e.calls, f"{e.input_tokens:,}", f"{e.output_tokens:,}", dollars(e.cost))
            for e in (*tasks, whole)
        ),
    )
    say("An estimate, without reasoning tokens, caching or an oracle model. No call was made.")
    if whole.cost is None:
        say(f"The price of {plan.settings.spec} is unknown; give it with --price.")
