"""What makes a plant's papers need careful reading, and which facts an incomplete task leaves out."""

from collections import Counter
from itertools import pairwise
from random import Random

from biogasbench.tasks.common.base import Tier
from biogasbench.tasks.fairness import default_values
from biogasbench.tasks.generator.addenda import revise
from biogasbench.tasks.generator.design import Draft
from biogasbench.tasks.generator.equipment import amount, boiler, engine, mixer, tank
from biogasbench.tasks.plant.addendum import FinalPlant
from biogasbench.tasks.plant.graph import Reference
from biogasbench.tasks.plant.kinds import table
from biogasbench.tasks.plant.values import DERIVATIONS

# What may differ between near-identical units, or be amended: by how much, and the step it is rounded to.
SHIFTS = {
    "D": ((-2, -1.5, -1, 1, 1.5, 2), 0.5),
    "L": ((-3, -2, 2, 3), 0.5),
    "H_wall": ((-0.5, 0.5, 1), 0.5),
    "V_gross": ((-240, -130, 120, 260), 10),
    "V_gas": ((-25, -15, 15, 35, 60), 5),
    "T_ad": ((-1.5, -1, -0.5), 0.5),
    "fill_fraction": ((-5, -4, -3), 1),
    "freeboard": ((0.25, 0.3, 0.4), 0.05),
    "eta_el": ((-0.9, -0.6, 0.4, 0.7), 0.1),
    "eta_th": ((-1.8, -1.1, 0.8), 0.1),
    "P_th": ((-35, -25, -20), 1),
    "capacity_m3h": ((-20, 30, 50), 10),
    "heat_loss_coefficient": ((-0.08, 0.07, 0.12), 0.01),
    "Q_nom": ((-3, 3, 6), 1),
    "pressure_head": ((-3, 4, 6), 1),
}
OTHER_UNITS = {
    "H_wall": ["mm", "cm"],
    "D": ["mm"],
    "freeboard": ["cm"],
    "T_ad": ["K"],
    "P_el_nom": ["MW"],
    "P_fuel": ["MW"],
    "heat_loss_coefficient": ["W/K"],
    "capacity_m3h": ["m³/d"],
    "Q_nom": ["l/min", "m³/d"],
}


def complicate(rng: Random, draft: Draft, tier: Tier) -> None:
    if tier == "basic":
        return
    twins = _twins(draft)
    for id in twins:
        for _ in range(rng.randint(0, 2) if tier == "hard" else rng.randint(0, 1)):
            name = rng.choice([name for name in draft.units[id] if name in SHIFTS])
            draft.units[id][name] = _shifted(rng, draft, id, name)
    if tier == "hard":
        _amend(rng, draft)
    _add_decoys(rng, draft, tier)
    if tier == "hard":
        rng.shuffle(draft.addendum)
        _refer_to_twins(rng, draft, twins)
    _mix_units(rng, draft, 0.4 if tier == "hard" else 0.12)
    if tier == "hard":
        revise(rng, draft)


def withhold(rng: Random, plant: FinalPlant, reference: Reference, tier: Tier) -> list[str]:
    """Values that nothing hints at and no default passes for; on larger sites, often one medium's routes."""
    defaults = default_values(reference)
    stated = Counter(
        (name, v.value) for values in plant.original.values.values() for name, v in values.items()
    )
    free = []
    for id, scored in plant.expected.items():
        inputs = {other for derived in scored for way in DERIVATIONS.get(derived, {}) for other in way}
        for name, value in plant.values[id].items():
            needed = name == "fill_fraction" if name in inputs else name in scored
            repeated = isinstance(value.value, float) and stated[name, value.value] > 1
            key = f"{id}.{name}"
            if needed and not repeated and key not in defaults and not plant.why_not_withheld(key):
                free.append(key)
    count = rng.randint(*{"basic": (2, 4), "standard": (4, 7), "hard": (6, 10)}[tier])
    chosen = set(rng.sample(free, min(count, len(free))))
    routes = [table().media[medium].fact for medium in ("liquid", "gas", "heat")]
    routes = [key for key in routes if tier != "basic" and not plant.why_not_withheld(key)]
    return [key for key in free if key in chosen] + rng.sample(routes, bool(routes) and rng.random() < 0.6)


def _twins(draft: Draft) -> dict[str, str]:
    """Each tank or engine that repeats an earlier one, with the one before it."""
    twins = {}
    for role in ("fermenter", "post_digester", "chp"):
        for earlier, id in pairwise(draft.having(role)):
            if draft.units[id] | {"line": None} == draft.units[earlier] | {"line": None}:
                twins[id] = earlier
    return twins


def _shifted(rng: Random, draft: Draft, id: str, name: str) -> str:
    shifts, step = SHIFTS[name]
    number = draft.number(id, name)
    shift = rng.choice([shift for shift in shifts if shift > -number / 2] or [step])
    return amount(number + shift, draft.units[id][name].split()[1], step)


def _amend(rng: Random, draft: Draft) -> None:
    changeable = [(id, name) for id, unit in draft.units.items() for name in unit if name in SHIFTS]
    for id, name in rng.sample(changeable, 2):
        draft.addendum.append({"change": f"{id}.{name}", "to": draft.units[id][name]})
        draft.units[id][name] = _shifted(rng, draft, id, name)
    stages = [route.split(" -> ") for route in draft.routes["liquid"]]
    stores = draft.having("digestate_store")
    if len(stores) == 2 and [stores[1], "S1"] in stages:
        draft.addendum.append({"reroute": f"{stores[1]} -> S1", "to": f"{stores[0]} -> S1"})


def _add_decoys(rng: Random, draft: Draft, tier: Tier) -> None:
    """Units that the papers show and the plant lacks, unless the addendum orders them after all."""
    engines, mixers, circuits = draft.having("chp"), draft.having("mixer"), draft.having("heating")
    possible = ["tank", "mixer", *(["engine"] if engines else []), *(["boiler"] if circuits else [])]
    for decoy in rng.sample(
        possible, rng.randint(2, min(3, len(possible))) if tier == "hard" else rng.randint(0, 1)
    ):
        if decoy == "tank":
            values = tank(rng, "fermenter", rng.uniform(600, 1400), rng.uniform(37, 40), "basic")
            draft.add("fermenter", status="decommissioned", **values)
            continue
        if decoy == "engine":
            rival = rng.choice(engines)
            values = engine(rng, draft.number(rival, "P_el_nom") * rng.choice([0.8, 1.25]), tier)
            id = draft.add("chp", status="alternative", instead_of=rival, **values)
        elif decoy == "boiler":
            id = draft.add("boiler", status="option", **boiler(rng, draft.power / 2, "natural_gas", tier))
            draft.connect("heat", id, rng.choice(circuits))
        else:
            id = draft.add("mixer", status="option", **mixer(rng))
            draft.connect("power", id, rng.choice(draft.having("post_digester", "digestate_store")))
        if tier == "hard" and rng.random() < 0.45:
            draft.addendum.append({"order": id})
    if tier == "hard" and rng.random() < 0.5:
        draft.addendum.append({"cancel": rng.choice(mixers)})


def _refer_to_twins(rng: Random, draft: Draft, twins: dict[str, str]) -> None:
    """States a twin by how it differs from the one before, so that references form chains."""
    written = {}
    for id, base in twins.items():
        unit = draft.units[id]
        written[id] = {key: unit[key] for key in ("role", "line") if key in unit} | {"like": base}
        for name in [name for name in unit if name in SHIFTS and unit[name] != draft.units[base][name]]:
            difference = draft.number(id, name) - draft.number(base, name)
            written[id][name] = unit[name]
            if name in ("D", "L", "H_wall", "V_gross", "V_gas") and rng.random() < 0.7:
                sign = "+" if difference > 0 else "-"
                written[id][name] = f"{base} {sign} {amount(abs(difference), unit[name].split()[1], 0.5)}"
    draft.units |= written


def _mix_units(rng: Random, draft: Draft, share: float) -> None:
    for id, unit in draft.units.items():
        for name, text in unit.items():
            if name in OTHER_UNITS and text[0].isdigit() and rng.random() < share:
                quantity = table().kinds[table().roles[unit["role"]].kind].quantities[name]
                dimension = table().dimensions[str(quantity.dimension)]
                value = dimension.to_library(draft.number(id, name), text.split()[1])
                other = rng.choice(OTHER_UNITS[name])
                number = dimension.from_library(value, other)
                unit[name] = amount(number, other, 10 if other == "l/min" else 0.001)
