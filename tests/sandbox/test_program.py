"""What holds for a program with either library. The real one runs where BIOGASBENCH_PYADM1 names it."""

import math
import os
from contextlib import closing
from pathlib import Path

import pytest

from biogasbench.sandbox.choosing import open_sandbox

IMPORTS = (
    "import sys; from pyadm1 import *; from pyadm1.configurator import *; from pyadm1.substrates import *\n"
)
HEAD = (
    IMPORTS + "plant = BiogasPlant(); fs = Feedstock(['cattle_manure']); cfg = PlantConfigurator(plant, fs)\n"
)
MAKE = (
    IMPORTS + "def make(id):\n    p = BiogasPlant(); PlantConfigurator(p, None).add_heating(id); return p\n"
)
TANK = ["F", "F_storage"]


@pytest.fixture(scope="module", params=["embedded", "real"])
def build(request):
    checkout = os.environ.get("BIOGASBENCH_PYADM1")
    if request.param == "real" and not checkout:
        pytest.skip("set BIOGASBENCH_PYADM1 to a checkout of PyADM1ODE to run with the real library")
    with closing(open_sandbox("none", pyadm1=Path(checkout) if request.param == "real" else None)) as sandbox:
        yield sandbox.build


def ids(built):
    assert built.failure is None
    return [component.id for component in built.plant.components]


@pytest.mark.parametrize(
    "feedstock",
    [
        "Feedstock(['Maissilage', 'cattle_manure'])",
        "Feedstock('no/such/file.xml', 24)",
        "Feedstock(substrates=('', None, 'x' * 5000))",
        "Feedstock({'maize': 20, 'slurry': 10})",
        "Feedstock(name for name in ['maize'])",
        "Feedstock([SubstrateRegistry().get('maize'), load_substrate('rye.yaml')])",
    ],
)
def test_no_substrate_name_fails_a_build(build, feedstock):
    assert ids(build(HEAD + f"PlantConfigurator(plant, {feedstock}).add_digester('F')")) == TANK


@pytest.mark.parametrize("rates", ["[1, 2, 3]", "25", "{'maize': 2}", "['much', None, [1], 10**400]", "'x'"])
def test_no_feed_rate_fails_a_build_however_it_is_passed(build, rates):
    code = f"""
Q = {rates}
tank, _ = cfg.add_digester("F", 1000, 100, 311, None, Q)
tank.initialize({{"Q_substrates": Q}})
tank.adm1.set_influent_dataframe(fs.get_influent_dataframe(Q=Q))
tank.adm1.create_influent(Q, 0)
fs.actual_Q(Q), fs.blended_density(Q), fs.blended_vs_content(Q), fs.blended_concentrations(Q)
cfg.create_single_stage_plant({{"Q_substrates": Q}})
plant.to_json("plant.json")
"""
    assert ids(build(HEAD + code))[:3] == [*TANK, "main_digester"]


@pytest.mark.parametrize(
    "simulation",
    [
        "plant.simulate(duration=30)",
        "plant.step(1)",
        "tank.step(0, 1, {})",
        "plant.components['F_storage'].step(0, 1, {})",
        "from pyadm1.components.sensors import GasSensor\nGasSensor('Q').step(0, 1, {})",
        "Simulator(tank.adm1).simulate_AD_plant([0, 1], tank.adm1_state)",
        "try:\n    plant.simulate(1)\nexcept Exception:\n    print('late')",
        "while True:\n    try:\n        plant.step(1)\n    except:\n        print('late')",
        "try:\n    plant.simulate(1)\nfinally:\n    print('late'); plant.components.clear()",
        "from contextlib import suppress\nwhile True:\n    with suppress(BaseException): plant.step(1)",
    ],
)
def test_simulating_ends_the_program_with_the_plant_as_it_stands(build, simulation):
    built = build(HEAD + f"tank, _ = cfg.add_digester('F')\n{simulation}\ncfg.add_chp('late')\nprint('late')")
    assert (ids(built), built.output) == (TANK, "")


@pytest.mark.parametrize("ending", ["exit(0)", "quit()", "sys.exit()", "raise SystemExit", "sys.exit(plant)"])
def test_a_guard_prints_and_a_clean_exit_are_harmless(build, ending):
    code = f"if __name__ == '__main__':\n    cfg.add_digester('F')\n    print('40 °C ✓')\n    {ending}\n1 / 0"
    assert ids(build("\ufeff" + HEAD + code)) == TANK


def test_plotting_is_harmless(build):
    code = """
import matplotlib
matplotlib.use("Agg")
import matplotlib.pyplot as plt
plt.rcParams["font.size"] = 9
figure, axes = plt.subplots(2)
axes[0].bar(["F"], [1000])
figure.savefig("plant.png")
cfg.add_digester("F")
"""
    assert ids(build(HEAD + code)) == TANK


def test_a_program_can_parse_its_empty_command_line(build):
    assert ids(build(HEAD + "import argparse\nargparse.ArgumentParser().parse_args()\nprint(__file__)")) == []


@pytest.mark.parametrize(
    "code",
    [
        "site = make('H')",
        "make('H')",
        "plant = None\nsite = make('H')",
        "draft = make('X')\nplant = make('H')\nspare = make('Y')",
        "draft = make('X')\nmake('H').simulate(1)",
        "plant = make('H')\nmake('X').simulate(1)",
    ],
)
def test_the_plant_is_the_named_the_simulated_or_the_only_one(build, code):
    assert ids(build(MAKE + code)) == ["H"]


@pytest.mark.parametrize(
    ("code", "error", "line"),
    [
        ("plant = 'later'", "NoPlant", None),
        ("a, b = make('A'), make('B')", "SeveralPlants", None),
        ("plant = make('A')\nsys.exit(1)", "SystemExit", 5),
        ("plant = make('A')\nraise KeyboardInterrupt", "KeyboardInterrupt", 5),
        ("def add():\n    make('A').add_connection(Connection('A', 'B'))\nadd()", "ValueError", 5),
        ("try:\n    step = 1 / 0\nfinally:\n    pass", "ZeroDivisionError", 5),
        ("x = 1\ny = (", "SyntaxError", 5),
        ("import torch", "ModuleNotFoundError", 4),
    ],
)
def test_a_failure_names_its_cause_and_the_programs_own_line(build, code, error, line):
    failure = build(MAKE + code).failure
    assert (failure.error, failure.line) == (error, line)


def test_a_message_is_short_and_holds_no_memory_address(build):
    assert build("raise ValueError(object())").failure.message == "<object object>"
    assert len(build("raise ValueError('x' * 10**6)").failure.message) == 1000


def test_values_arrive_as_plain_scalars(build):
    code = "import numpy\ncfg.add_chp('C', numpy.float32(1.5), numpy.array(2), float('nan'))\n"
    code += "cfg.add_heating('H', [1], '\\ud800')"
    engine, _, circuit = build(HEAD + code).plant.components
    assert math.isnan(engine.params.pop("eta_th"))
    assert engine.params == {"P_el_nom": 1.5, "eta_el": 2}
    assert circuit.params == {"heat_loss_coefficient": "?"}


def test_a_subclass_cannot_choose_its_kind_by_its_name(build):
    code = "from pyadm1.components.mechanical import Mixer\nclass Pump(Mixer): ...\n"
    code += "plant.add_component(Pump('P'))"
    assert build(HEAD + code).plant.components[0].kind == "Mixer"


def test_calling_a_package_that_the_embedded_library_lacks_says_so():
    with closing(open_sandbox("none")) as sandbox:
        failure = sandbox.build("import pandas as pd\npd.DataFrame()").failure
    assert (failure.error, failure.line) == ("ModuleNotFoundError", 2)
    assert "pandas.DataFrame" in failure.message
