"""The later items of a hard plant's addendum. Each builds on the plant that those before it have left."""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Any

from biogasbench.tasks.generator.design import Draft
from biogasbench.tasks.plant.addendum import FinalPlant
from biogasbench.tasks.plant.kinds import table

Item = dict[str, Any]

_SCALED = (
    "V_gas",
    "V_gross",
    "Q_nom",
    "pressure_head",
    "heat_loss_coefficient",
    "capacity_m3",
    "capacity_m3h",
)
_COPIED = ("V_gas", "T_ad", "power_installed", "mixer_type", "heat_loss_coefficient", "pressure_head")
_PERCENT = ("+8 %", "+10 %", "+12 %", "+15 %", "+20 %", "-6 %", "-10 %", "-15 %")


def revise(rng: Random, draft: Draft) -> None:
    """One medium is often left alone, so that its routes can be withheld."""
    media = {"liquid", "gas", "heat", "power"} - {rng.choice(["gas", "heat", "heat", "none"])}
    ways = [_swaps] * 4 + [_groups] * 4 + [_scalings] * 2 + [_copies] * 3
    for way in rng.sample(ways, rng.randint(10, 12)):
        plant = draft.final()
        items = [item for item in way(rng, plant) if item.pop("medium", "power") in media]
        if items := [item for item in items if item not in draft.addendum]:
            draft.addendum.append(rng.choice(items))
    # Only a change of values is withdrawn: the items after it then still name pipes that exist.
    changes = [number for number, item in enumerate(draft.addendum[:-2], 1) if "change" in item]
    draft.addendum += [{"withdraw": number} for number in sorted(rng.sample(changes, rng.randint(1, 2)))]


def _pairs(plant: FinalPlant) -> Iterator[tuple[str, str]]:
    """Of units in operation that have the same role."""
    units = {id: unit for id, unit in plant.file.components.items() if id in plant.running}
    return ((a, b) for a, b in combinations(units, 2) if units[a].role == units[b].role)


def _swaps(rng: Random, plant: FinalPlant) -> Iterator[Item]:
    for first, second in _pairs(plant):
        for medium in table().media:
            links = [(c.source, c.target) for c in plant.links if c.type == medium]
            a, b = ({end for link in links if id in link for end in link} - {id} for id in (first, second))
            stirred = medium == "power" and plant.original.unit(first).kind != "Mixer"
            if a and b and a != b and second not in a and not stirred:
                yield {"swap": [first, second], "type": medium, "medium": medium}


def _groups(rng: Random, plant: FinalPlant) -> Iterator[Item]:
    tanks = {id for id in plant.running if plant.original.unit(id).kind == "Digester"}
    for hub in plant.expected:
        for key, near, far in (("feeding", "target", "source"), ("fed_by", "source", "target")):
            links = [c for c in plant.links if getattr(c, near) == hub and getattr(c, far) in tanks]
            if 0 < len(links) < len(tanks) and links[0].type != "power":
                change = {"change": "V_gas", key: hub, "by": rng.choice(_PERCENT)}
                if links[0].type == "heat":
                    coldest = min(float(plant.values[c.target]["T_ad"].value) for c in links)
                    change = {"change": "T_ad", key: hub, "to": f"{coldest - 273.15 - 0.5:.1f} °C"}
                yield change | {"medium": links[0].type}


def _scalings(rng: Random, plant: FinalPlant) -> Iterator[Item]:
    for id in plant.expected:
        for name in plant.values[id]:
            if name in _SCALED:
                yield {"change": f"{id}.{name}", "by": rng.choice(_PERCENT)}


def _copies(rng: Random, plant: FinalPlant) -> Iterator[Item]:
    """Best from a value that an earlier item has changed."""
    for pair in _pairs(plant):
        for id, base in (pair, pair[::-1]):
            for name, stated in plant.values[id].items():
                if name in _COPIED and stated.value != plant.values[base][name].value:
                    copy = {"change": f"{id}.{name}", "to": f"as {base}"}
                    yield from (dict(copy) for _ in range(4 if f"{base}.{name}" in plant.touched else 1))
