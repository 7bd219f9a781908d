"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from biogasbench.sandbox.protocol import LibraryDefaults, SandboxChoice
from biogasbench.tasks.common.base import Language, Modality, Presentation, Regime, Tier
from biogasbench.tasks.suites.catalog import SUITES

Json = Annotated[bool, Option("--json", help="Print JSON Lines and nothing else on standard output.")]
TaskArgument = Annotated[str, Argument(metavar="TASK", help="A task id or a task file.")]
RunArgument = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]

_TASKS = "Tasks"
Suite = Annotated[str, Option(help=f"{', '.join(SUITES)}, or a task file or folder.", rich_help_panel=_TASKS)]
VerifiedSuite = Annotated[
    str | None,
    Option(help="Verify against a private suite's file or folder, or accept only whole runs of one of ours."),
]
TaskGlobs = Annotated[
    list[str] | None, Option("--task", metavar="GLOB", help="Only these task ids.", rich_help_panel=_TASKS)
]
Modalities = Annotated[Modality | None, Option(help="Only this modality.", rich_help_panel=_TASKS)]
Languages = Annotated[Language | None, Option(help="Only this language.", rich_help_panel=_TASKS)]
Regimes = Annotated[Regime | None, Option(help="Only this regime.", rich_help_panel=_TASKS)]
Tiers = Annotated[Tier | None, Option(help="Only this tier.", rich_help_panel=_TASKS)]
Levels = Annotated[
    int | None, Option(min=1, help="Only this level of a field suite.", rich_help_panel=_TASKS)
]
Presentations = Annotated[Presentation | None, Option(help="Only this presentation.", rich_help_panel=_TASKS)]

_SANDBOX = "Sandbox"
SandboxOption = Annotated[
    SandboxChoice,
    Option(help="auto is Docker if an engine answers, else a confined process.", rich_help_panel=_SANDBOX),
]
Pyadm1 = Annotated[
    Path | None,
    Option(metavar="DIR", help="Build with this checkout of PyADM1ODE.", rich_help_panel=_SANDBOX),
]
LibraryDefaultsOption = Annotated[
    LibraryDefaults | None,
    Option(
        help="Whose defaults the embedded library has: PyADM1ODE 0.5.8's, or a later commit's.",
        rich_help_panel=_SANDBOX,
    ),
]
BuildTimeout = Annotated[
    float, Option(metavar="SECONDS", min=0.01, help="Time limit of one program.", rich_help_panel=_SANDBOX)
]

ModelSpec = Annotated[
    str, Option("--model", metavar="SPEC", help="anthropic/NAME, openai/NAME or any other LiteLLM route.")
]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="The provider's address, if not the usual one.")]
