"""Whether a process engineer would believe a plant, by the rules in `process.yaml`."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Literal

from biogasbench.tasks.common.base import Frozen
from biogasbench.tasks.common.files import read_data
from biogasbench.tasks.field.survey import Route, Survey, drawn_routes
from biogasbench.tasks.task import Task

Substrate = Literal[
    "maize_silage", "grass_silage", "cattle_slurry", "pig_slurry", "solid_manure", "food_waste"
]
Roles = tuple[tuple[str, ...], tuple[str, ...]]

HEATED = ("hydrolysis", "fermenter", "post_digester")
TANKS = (*HEATED, "digestate_store")
GAS_USERS = ("chp", "upgrading", "boiler")
KW_FOR_A_M3_A_DAY = 9.97 / 24
"""Methane's lower heating value."""
_COLDEST = 263.15
_NEEDS = {
    "fermenter": ("power in", "heat in", "liquid out"),
    "hydrolysis": ("power in", "heat in", "liquid out"),
    "post_digester": ("power in", "heat in", "liquid in"),
    "digestate_store": ("liquid in",),
    "pump": ("liquid in", "liquid out"),
    "separator": ("liquid in", "liquid out"),
    "gas_holder": ("gas in", "gas out"),
    "chp": ("gas in", "heat out"),
    "boiler": ("gas in", "heat out"),
    "upgrading": ("gas in",),
    "heating": ("heat in", "heat out"),
    "mixer": ("power out",),
}


class Process(Frozen):
    purposes: dict[str, dict[str, Roles]]
    pumped: Roles
    methane: dict[str, float]
    ranges: dict[str, tuple[float, float]]


@cache
def process() -> Process:
    return Process.model_validate(read_data(Path(__file__).with_name("process.yaml")))


@cache
def media_between(source: str, target: str, pumped: bool = False) -> tuple[str, ...]:
    """The media for which a route from the one role to the other has a purpose."""
    ways = [(medium, roles) for medium, each in process().purposes.items() for roles in each.values()]
    ways += [("liquid", process().pumped)] if pumped else []
    return tuple(medium for medium, (sources, targets) in ways if source in sources and target in targets)


def live_routes(task: Task) -> set[Route]:
    """The reference's connections between units, where a tank stands for its gas storage too."""
    owner = {c.id: c.owner or c.id for c in task.reference.components}
    routes = {(link.type, owner[link.source], owner[link.target]) for link in task.reference.connections}
    return {route for route in routes if route[1] != route[2]}


def unsound(task: Task, survey: Survey) -> Iterator[str]:
    roles = {item.id: item.role for item in survey.items}
    drawn, live = [route for route, _ in drawn_routes(survey.lines)], live_routes(task)
    yield from (f"{m} from {a} to {b} is drawn twice" for (m, a, b), n in Counter(drawn).items() if n > 1)
    for routes in (drawn, sorted(route for route in live if route[0] == "liquid")):
        yield from _purposeless(routes, roles)
    yield from _unconnected(live, roles)
    values = {c.id: {name: v.value for name, v in c.values.items()} for c in task.reference.components}
    try:
        yield from _out_of_balance(survey.ration, roles, values, live)
    except (KeyError, ZeroDivisionError):
        yield "the balances cannot be drawn up; give every value, a fermenter and a heating circuit"


def _purposeless(routes: Collection[Route], roles: Mapping[str, str]) -> Iterator[str]:
    for medium, source, target in routes:
        ways = [(source, target)]
        if medium == "liquid" and roles[source] == "pump":
            ways = [(a, target) for m, a, b in routes if (m, b) == (medium, source)]
        elif medium == "liquid" and roles[target] == "pump":
            ways = [(source, b) for m, a, b in routes if (m, a) == (medium, target)]
        pumped = ways != [(source, target)]
        if not any(a != b and medium in media_between(roles[a], roles[b], pumped) for a, b in ways):
            yield f"{medium} from {source} to {target} has no purpose"


def _unconnected(live: set[Route], roles: Mapping[str, str]) -> Iterator[str]:
    has = {(a, f"{m} out") for m, a, _ in live} | {(b, f"{m} in") for m, _, b in live}
    for id, role in roles.items():
        yield from (f"{id} has no {need}" for need in _NEEDS[role] if (id, need) not in has)
    for medium, sinks in (("liquid", ("digestate_store",)), ("gas", GAS_USERS)):
        drained = {id for id, role in roles.items() if role in sinks}
        while more := {a for m, a, b in live if m == medium and b in drained} - drained:
            drained |= more
        for id in (id for id, role in roles.items() if role in TANKS and id not in drained):
            yield f"the {medium} of {id} has nowhere to go"
    stores = [id for id, role in roles.items() if role == "digestate_store"]
    try:
        TopologicalSorter({id: [a for m, a, b in live if b == id and a in stores] for id in stores}).prepare()
    except CycleError:
        yield "the stores overflow into each other in a circle"


def _out_of_balance(
    ration: Mapping[str, float],
    roles: Mapping[str, str],
    values: Mapping[str, Mapping[str, float | str]],
    live: set[Route],
) -> Iterator[str]:
    def of(name: str, *wanted: str) -> list[float]:
        return [float(values[id][name]) for id, role in roles.items() if role in wanted]

    def products(first: str, second: str, role: str, power: int = 1) -> float:
        return sum(a * b**power for a, b in zip(of(first, role), of(second, role), strict=True))

    tonnes = sum(ration.values())
    methane = sum(process().methane[name] * amount for name, amount in ration.items())
    burnt = products("P_el_nom", "eta_el", "chp", -1) / KW_FOR_A_M3_A_DAY
    upgraded = 24 * products("capacity_m3h", "ch4_content_in", "upgrading")
    engines = zip(of("P_el_nom", "chp"), of("eta_el", "chp"), of("eta_th", "chp"), strict=True)
    heat = sum(power / el * th for power, el, th in engines) + sum(of("P_th_nom", "boiler"))
    lost = products("heat_loss_coefficient", "target_temperature", "heating")
    lost -= _COLDEST * sum(of("heat_loss_coefficient", "heating"))
    figures = (
        sum(of("V_liq", *HEATED)) / tonnes,
        sum(of("V_liq", "digestate_store")) / tonnes,
        methane / sum(of("V_liq", "fermenter")),
        (burnt + upgraded) / methane,
        heat / lost,
    )
    for figure, (name, (low, high)) in zip(figures, process().ranges.items(), strict=True):
        if not low <= figure <= high:
            yield f"{name}: {figure:.3g} is not between {low:g} and {high:g}"
    for _, circuit, tank in sorted(r for r in live if roles[r[1]] == "heating" and roles[r[2]] in TANKS):
        if float(values[circuit]["target_temperature"]) < float(values[tank]["T_ad"]):
            yield f"{circuit} is set colder than {tank}, which it heats"
