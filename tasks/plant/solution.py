"""A program that builds a reference."""

from biogasbench.tasks.plant.graph import Reference
from biogasbench.tasks.plant.kinds import table


def write_program(reference: Reference, guess: bool = False) -> str:
    """With `guess`, withheld values stay at the library's defaults and withheld pipes are left out."""
    imports = {
        "from pyadm1 import BiogasPlant, Feedstock",
        "from pyadm1.configurator import PlantConfigurator",
    }
    lines = ['plant = BiogasPlant("Plant")', "builder = PlantConfigurator(plant, Feedstock())"]
    for component in reference.components:
        if component.optional or component.owner:
            continue
        kind = table().kinds[component.kind]
        values = [f"{name}={v.value!r}" for name, v in component.values.items() if not (guess and v.withheld)]
        arguments = ", ".join([repr(component.id), *values])
        if kind.method:
            lines.append(f"builder.{kind.method}({arguments})")
        else:
            imports.add(f"from {kind.module} import {component.kind}")
            lines.append(f"plant.add_component({component.kind}({arguments}))")

    added = {c.id: c for c in reference.components if c.owner}
    built_id = {id: f"{c.owner}{table().kinds[c.kind].suffix}" for id, c in added.items()}
    for link in reference.connections:
        comes_with_owner = link.target in added and added[link.target].owner == link.source
        if not (comes_with_owner or link.optional or (guess and link.withheld)):
            source, target = (built_id.get(end, end) for end in (link.source, link.target))
            lines.append(f"builder.connect({source!r}, {target!r}, {link.type!r})")
    return "\n".join([*sorted(imports), "", *lines, ""])
