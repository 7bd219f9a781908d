"""A site that an engineer could have designed: which units it has, and how they are joined."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from biogasbench.tasks.common.base import Tier
from biogasbench.tasks.generator.equipment import ENGINES, amount, boiler, engine, mixer, separator, tank
from biogasbench.tasks.plant.addendum import FinalPlant
from biogasbench.tasks.plant.file import FORMAT, PlantFile
from biogasbench.tasks.plant.stated import StatedPlant

TAGS = {
    "hydrolysis": "H", "fermenter": "F", "post_digester": "N", "digestate_store": "G", "gas_holder": "GS",
    "chp": "M", "upgrading": "U", "heating": "HK", "boiler": "K", "separator": "S", "pump": "P", "mixer": "R",
    "feeder": "D", "reception_pit": "V",
}  # fmt: skip
MAX_COMPONENTS = {"basic": 13, "standard": 26, "hard": 42}


@dataclass
class Draft:
    """A plant file in the making."""

    substrate: str
    power: float
    """Mean electrical output, or what the gas would give, in kW."""
    units: dict[str, dict[str, Any]] = field(default_factory=dict)
    routes: dict[str, list[str]] = field(default_factory=dict)
    addendum: list[dict[str, Any]] = field(default_factory=list)
    _tags: Counter[str] = field(default_factory=Counter)

    def add(self, role: str, **keys: Any) -> str:
        self._tags[role] += 1
        id = f"{TAGS[role]}{self._tags[role]}"
        self.units[id] = {"role": role} | {key: value for key, value in keys.items() if value is not None}
        return id

    def connect(self, medium: str, *stages: str | Sequence[str]) -> None:
        route = " -> ".join(stage if isinstance(stage, str) else ", ".join(stage) for stage in stages)
        self.routes.setdefault(medium, []).append(route)

    def having(self, *roles: str, line: str | None = None) -> list[str]:
        """The ordered units in these roles, of one line if that is given."""
        return [
            id
            for id, unit in self.units.items()
            if unit["role"] in roles and "status" not in unit and line in (None, unit.get("line"))
        ]

    def sections(self) -> dict[str, Any]:
        addendum = {"addendum": self.addendum} if self.addendum else {}
        return {"components": self.units, "connections": self.routes} | addendum

    def final(self) -> FinalPlant:
        file = PlantFile.model_validate({"format": FORMAT, "name": "Draft"} | self.sections())
        return FinalPlant(StatedPlant(file))

    def number(self, id: str, quantity: str) -> float:
        return float(self.units[id][quantity].split()[0])


def design(rng: Random, tier: Tier) -> Draft:
    lines = {"basic": 1, "standard": rng.choice([1, 1, 2]), "hard": rng.choice([2, 3, 3, 4])}[tier]
    power = rng.choice([75, 75, *ENGINES[1:10]]) if tier == "basic" else lines * rng.randrange(340, 780, 10)
    while True:
        draft = Draft("slurry" if power <= 150 else rng.choice(["crops", "crops", "waste"]), power)
        ends = _lines(rng, draft, tier, lines)
        _digestate(rng, draft, tier, ends)
        _gas(rng, draft, tier, lines)
        _heat(rng, draft, tier)
        _accessories(rng, draft, tier)
        twice = draft.having(
            "hydrolysis", "fermenter", "post_digester", "digestate_store", "chp", "upgrading"
        )
        if len(draft.units) + len(twice) <= MAX_COMPONENTS[tier]:
            return draft


def _pump(rng: Random, draft: Draft) -> str:
    return draft.add(
        "pump",
        pump_type=rng.choice(["progressive_cavity", "centrifugal", "piston"]),
        Q_nom=f"{rng.choice([9, 12, 15, 18, 24, 27, 36, 45])} m³/h",
        pressure_head=f"{rng.choice([12, 16, 18, 22, 25, 32, 40])} m",
    )


def _lines(rng: Random, draft: Draft, tier: Tier, lines: int) -> list[str]:
    """The fermentation stages. Returns the tanks that they end in."""
    volume = (
        draft.power / lines * (rng.uniform(7, 9) if draft.substrate == "slurry" else rng.uniform(3.6, 4.8))
    )
    celsius = rng.uniform(50, 55) if tier != "basic" and rng.random() < 0.3 else rng.uniform(37.5, 44)
    stages = {"fermenter": tank(rng, "fermenter", volume, celsius, tier)}
    second = tank(
        rng, "post_digester", volume * rng.uniform(0.9, 1.3), rng.uniform(36, min(celsius, 41)), tier
    )
    own_second = rng.random() < {"basic": 0.5, "standard": 0.6, "hard": 0.85}[tier]
    if own_second:
        stages["post_digester"] = second
    shared_first = None
    if tier != "basic" and rng.random() < (0.7 if draft.substrate == "waste" else 0.3):
        values = tank(rng, "hydrolysis", draft.power * rng.uniform(0.4, 0.6), rng.uniform(27, 33), tier)
        shared_first = draft.add("hydrolysis", **values)
    ends = []
    for line in "ABCD"[:lines]:
        if tier == "standard" and line == "B" and rng.random() < 0.6:  # a later, smaller line
            stages["fermenter"] = tank(
                rng, "fermenter", volume * rng.uniform(0.65, 0.85), celsius - 1.5, tier
            )
        ids = [draft.add(role, line=line if lines > 1 else None, **values) for role, values in stages.items()]
        if own_second:
            draft.connect("liquid", *ids)
        ends.append(ids[-1])
    if shared_first:
        pump = [_pump(rng, draft)] if rng.random() < 0.6 else []
        draft.connect("liquid", shared_first, *pump, draft.having("fermenter"))
    if not own_second and lines > 1:
        common = draft.add("post_digester", **second)
        draft.connect("liquid", ends, common)
        return [common]
    return ends


def _digestate(rng: Random, draft: Draft, tier: Tier, ends: list[str]) -> None:
    """Storage and separation, with the liquid phase partly led back to the fermenters."""
    count = 2 if draft.power > 1500 or (draft.power > 600 and rng.random() < 0.5) else 1
    volume = min(draft.power / count * (20 if draft.substrate == "slurry" else 7), 7500)
    stores = [
        draft.add("digestate_store", **tank(rng, "digestate_store", size, rng.uniform(17, 27), tier))
        for size in (volume * rng.uniform(0.8, 1.2) for _ in range(count))
    ]
    shuffled = rng.sample(ends, len(ends))
    in_parallel = count == 2 and len(ends) > 1 and rng.random() < 0.7
    inflows = [sorted(shuffled[::2]), sorted(shuffled[1::2])] if in_parallel else [ends]
    separated = rng.random() < {"basic": 0.3, "standard": 0.65, "hard": 0.9}[tier]
    press = draft.add("separator", **separator(rng)) if separated else None
    ahead_of_store = rng.random() < 0.5
    for sources, store in zip(inflows, stores, strict=False):
        between = [press] if press and ahead_of_store and store == stores[0] else []
        if tier != "basic" and rng.random() < 0.4:
            between.insert(0, _pump(rng, draft))
        draft.connect("liquid", sources, *between, store)
    if count == 2 and not in_parallel:
        draft.connect("liquid", *stores)
    if press and not ahead_of_store:
        draft.connect("liquid", stores[-1], press)
    if press and tier != "basic" and rng.random() < 0.7:
        first = draft.having("hydrolysis") or draft.having("fermenter")
        pump = [_pump(rng, draft)] if rng.random() < 0.7 else []
        draft.connect("liquid", press, *pump, sorted(rng.sample(first, rng.randint(1, min(2, len(first))))))


def _gas(rng: Random, draft: Draft, tier: Tier, lines: int) -> None:
    tanks = draft.having("hydrolysis", "fermenter", "post_digester", "digestate_store")
    upgraded = rng.choice([0, 0, 0.7, 1]) if draft.power > 300 else 0
    flexible = tier != "basic" and not upgraded and rng.random() < 0.6
    if tier == "basic":
        upgraded = round(upgraded)
    sizes = [] if upgraded == 1 else [draft.power * (1 - upgraded)]
    if flexible:
        sizes = [draft.power * 0.6, draft.power * rng.uniform(1.0, 1.5)]
    if lines > 1 and not upgraded and (draft.power > 1100 or not flexible):
        sizes = [draft.power / lines * (2 if flexible else 1.05)] * lines
    ratings = {size: engine(rng, size, tier) for size in sizes}
    users = [draft.add("chp", **ratings[size]) for size in sizes]
    if upgraded:
        users.append(
            draft.add(
                "upgrading",
                capacity_m3h=amount(draft.power * upgraded * 0.52, "m³/h", 10),
                ch4_recovery=amount(rng.uniform(98.5, 99.8), "%", 0.1),
                ch4_content_in=amount(
                    rng.uniform(*(57, 63) if draft.substrate == "waste" else (51, 54)), "%", 0.5
                ),
                ch4_content_out=amount(rng.choice([96, 96.5, 97.5, 98, 98.5]), "%", 0.1),
            )
        )
    if lines > 1 and len(users) > 1 and rng.random() < (0.85 if tier == "hard" else 0.5):
        # Separate headers, which need not follow the lines.
        groups = [draft.having("fermenter", "post_digester", line=line) for line in "ABCD"[:lines]]
        rng.shuffle(groups)
        if tier == "hard" and rng.random() < 0.7:  # a site that has grown: no header follows a line
            grown = rng.sample(tanks, len(tanks))
            groups = [grown[index::lines] for index in range(lines)]
        shared = [id for id in tanks if not any(id in group for group in groups)]
        headers = min(len(users), lines)
        for index in range(headers):
            members = {id for group in groups[index::headers] for id in group} | set(shared[index::headers])
            draft.connect("gas", [id for id in tanks if id in members], users[index::headers])
    elif tier != "basic" and rng.random() < (0.7 if flexible else 0.3):
        holder = draft.add("gas_holder", capacity_m3=amount(draft.power * rng.uniform(3, 5), "m³", 50))
        draft.connect("gas", tanks, holder, users)
    else:
        draft.connect("gas", tanks, users)


def _heat(rng: Random, draft: Draft, tier: Tier) -> None:
    engines = draft.having("chp")
    heated = draft.having("fermenter")
    if engines and rng.random() < {"basic": 0.35, "standard": 0.1, "hard": 0}[tier]:
        return
    if tier != "basic" and len(heated) == 1 and rng.random() < 0.4:
        heated += draft.having("post_digester")
    circuits = []
    together = len(heated) == 4 or (len(heated) == 3 and rng.random() < 0.4)
    for tanks in (
        [heated[::2], heated[1::2]] if together else [[id] for id in rng.sample(heated, len(heated))]
    ):
        setpoint = draft.number(tanks[0], "T_ad") + rng.choice([1, 1.5, 2, 2.5])
        loss = len(tanks) * (0.3 + draft.power / len(heated) / 900) * rng.uniform(0.85, 1.2)
        values = {
            "target_temperature": amount(setpoint, "°C", 0.5),
            "heat_loss_coefficient": amount(loss, "kW/K", 0.01),
        }
        circuits.append(draft.add("heating", **values))
        draft.connect("heat", circuits[-1], tanks)
    suppliers = min(len(engines), len(circuits)) if rng.random() < 0.6 else min(len(engines), 1)
    for index in range(suppliers):
        draft.connect("heat", engines[index::suppliers], circuits[index::suppliers])
    if not engines or rng.random() < {"basic": 0.15, "standard": 0.35, "hard": 0.6}[tier]:
        fuel = rng.choice(["biogas", "natural_gas", "dual"])
        kettle = draft.add("boiler", **boiler(rng, draft.power, fuel, tier))
        draft.connect("heat", kettle, [rng.choice(circuits)] if engines else circuits)
        if fuel != "natural_gas":
            draft.connect("gas", rng.choice(draft.having("gas_holder") or draft.having("fermenter")), kettle)


def _accessories(rng: Random, draft: Draft, tier: Tier) -> None:
    tanks = draft.having("fermenter") + rng.sample(
        others := draft.having("post_digester", "digestate_store"), len(others)
    )
    count = rng.randint(*{"basic": (0, 1), "standard": (0, 3), "hard": (3, 5)}[tier])
    for id in sorted(rng.choices(tanks[:4], k=count) if tier == "standard" else tanks[:count]):
        draft.connect("power", draft.add("mixer", **mixer(rng)), id)
    if tier != "hard" and rng.random() < 0.4:
        inlet = draft.add("feeder" if draft.substrate == "crops" else "reception_pit")
        draft.connect("liquid", inlet, draft.having("hydrolysis") or draft.having("fermenter"))
