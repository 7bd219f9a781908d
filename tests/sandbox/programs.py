"""A correct program and its reference."""

from biogasbench.episode.grading import grade_program
from biogasbench.tasks.plant.graph import Reference

CORRECT = """\
from pyadm1 import BiogasPlant, Feedstock
from pyadm1.configurator import PlantConfigurator
plant = BiogasPlant("Plant")
builder = PlantConfigurator(plant, Feedstock())
builder.add_digester("F1", V_liq=1200)
"""
REFERENCE = Reference.model_validate(
    {
        "components": [
            {
                "id": "tank",
                "kind": "Digester",
                "label": "Digester",
                "values": {"V_liq": {"value": 1200, "low": 1199, "high": 1201}},
            },
            {"id": "dome", "kind": "GasStorage", "label": "Gas storage", "owner": "tank"},
        ],
        "connections": [{"from": "tank", "to": "dome", "type": "gas"}],
    }
)


def fidelity(sandbox, code=CORRECT):
    return grade_program(REFERENCE, code, sandbox).score.fidelity
