"""What the input of a task states, worded and formatted. Every modality renders all of it."""

from typing import Literal

from biogasbench.tasks.common.base import Frozen, Language, Tier

TextStyle = Literal["email", "permit", "note", "visit"]
SketchStyle = Literal["cad", "hand", "scan"]
QuoteStyle = Literal["table", "letter", "datasheet"]
UnitStatus = Literal["ordered", "option", "alternative", "decommissioned"]


class Look(Frozen):
    text: TextStyle
    sketch: SketchStyle
    pdf: QuoteStyle


class Datum(Frozen):
    """One stated value. Renderers print `text` verbatim, right after `label` or `short`."""

    quantity: str
    label: str
    """"wall height" """
    short: str
    """"H", for a drawing; empty where `text` speaks for itself."""
    text: str
    """"6,5 m", "screw press" or "15 % more than F1" """


class Item(Frozen):
    id: str
    role: str
    name: str
    """"Post-digester N1" """
    line: str | None = None
    status: UnitStatus = "ordered"
    like: str | None = None
    """The item whose values it takes over where it states none; a remark says so."""
    remarks: tuple[str, ...] = ()
    """Phrases to print verbatim with the item: "as F1 unless stated", "option, not included"."""
    entries: tuple[Datum, ...] = ()


class Pipe(Frozen):
    """Every source feeds every target. The medium `power` puts agitators (sources) into a tank (target)."""

    medium: str
    sources: tuple[str, ...]
    targets: tuple[str, ...]


class Description(Frozen):
    site: str
    language: Language
    tier: Tier
    look: Look
    seed: int
    """For choices of wording and layout; the same for all tasks of a plant."""
    about: str
    """A sentence or two on the site, with no scored fact."""
    feed: str
    """A sentence on the substrates, with no scored fact. May be empty, as may `about`."""
    items: tuple[Item, ...]
    pipes: tuple[Pipe, ...]
    addendum: tuple[str, ...] = ()
    """Sentences that override the rest. Renderers print them verbatim, numbered from 1."""
