"""The hidden side of a plant: the reference to score against, and the facts that the oracle holds."""

from collections.abc import Collection
from functools import lru_cache

from biogasbench.tasks.common.base import Language, Scalar
from biogasbench.tasks.plant.addendum import FinalPlant
from biogasbench.tasks.plant.graph import ExpectedComponent, ExpectedConnection, ExpectedValue, Reference
from biogasbench.tasks.plant.kinds import table
from biogasbench.tasks.plant.skills import component_skill, connection_skills, value_skill
from biogasbench.tasks.plant.wording import unit_name


def reference_of(plant: FinalPlant, language: Language, withheld: Collection[str]) -> Reference:
    components: dict[str, ExpectedComponent] = {}
    connections = []
    for id, unit in plant.file.components.items():
        if id not in plant.running:
            continue
        label = unit_name(id, unit, language)
        optional = unit.optional or table().roles[unit.role].optional
        values = _expected_values(
            plant, id, frozenset(n for n in plant.values[id] if f"{id}.{n}" in withheld)
        )
        components[id] = ExpectedComponent(
            id=id,
            kind=unit.kind,
            label=label,
            values=values,
            optional=optional,
            role=unit.role,
            line=unit.line,
            skill=component_skill(plant, id),
        )
        if added := table().kinds[unit.kind].adds:
            child, name = id + table().kinds[added].suffix, table().kinds[added].name[language]
            child_label = f"{name[0].upper()}{name[1:]} ({label})"
            components[child] = ExpectedComponent(
                id=child, kind=added, label=child_label, optional=optional, owner=id
            )
            connections.append(ExpectedConnection(source=id, target=child, type="gas", optional=optional))
    for link, skill in connection_skills(plant).items():
        hidden = table().media[link.type].fact in withheld
        source, target = (
            f"{end}_storage" if link.type == "gas" and f"{end}_storage" in components else end
            for end in (link.source, link.target)
        )
        connections.append(
            ExpectedConnection(
                source=source,
                target=target,
                type=link.type,
                optional=components[source].optional or components[target].optional,
                withheld=hidden,
                skill="asked" if hidden else skill,
            )
        )
    return Reference(components=tuple(components.values()), connections=tuple(connections))


def facts_of(plant: FinalPlant, language: Language) -> dict[str, Scalar]:
    facts: dict[str, Scalar] = {}
    units = {id: unit for id, unit in plant.file.components.items() if id in plant.running}
    for id, unit in units.items():
        # An operator knows an efficiency, but leaves it to the modeller to compute a volume.
        derived = {name: v.value for name, v in plant.expected[id].items() if name != "V_liq"}
        stated = {name: v.value for name, v in plant.values[id].items()}
        facts |= {f"{id}.{name}": value for name, value in (derived | stated).items()}
        sources = [link.source for link in plant.links if link.target == id and link.type == "liquid"]
        if unit.kind == "Separator" and sources:
            facts[f"{id}.source"] = ", ".join(sources)
    for name, medium in table().media.items():
        if routes := [f"{link.source}->{link.target}" for link in plant.links if link.type == name]:
            facts[medium.fact] = ", ".join(routes)
    if plant.file.feed:
        facts["substrate_feed"] = plant.file.feed[language]
    kinds = {unit.kind for unit in units.values()}
    return facts | {"chp.exists": "CHP" in kinds, "bgaa.exists": "BiogasUpgrading" in kinds}


@lru_cache(maxsize=256)  # a plant's references in both languages and regimes share most of their values
def _expected_values(plant: FinalPlant, id: str, hidden: frozenset[str]) -> dict[str, ExpectedValue]:
    known = plant.expected_values(id, without=hidden) if hidden else plant.expected[id]
    return {
        name: value.model_copy(
            update={"skill": value_skill(plant, id, name, hidden)}
            if name in known
            else {"skill": "asked", "withheld": True}
        )
        for name, value in plant.expected[id].items()
    }
