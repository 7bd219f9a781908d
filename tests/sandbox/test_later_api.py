"""What PyADM1ODE's commit 9f9a863 adds to 0.5.8, and the choice between their defaults."""

from contextlib import closing
from typing import get_args

import pytest

from biogasbench.sandbox.choosing import open_sandbox
from biogasbench.sandbox.library import defaults_of, find_library
from biogasbench.sandbox.protocol import LibraryDefaults
from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.suites.catalog import SUITES
from biogasbench.tasks.suites.loading import load_tasks

HEAD = """\
from pyadm1 import *
from pyadm1.components.biological import Digester
from pyadm1.components.energy.heating import HeatingSystem
from pyadm1.configurator import *
from pyadm1.core import ADM1
plant = BiogasPlant(); cfg = PlantConfigurator(plant); fs = Feedstock(['maize'])
tank, _ = cfg.add_digester('F')
"""
UNSET_TEMPERATURES = """
plant.add_component(Digester('made', None))
plant.add_component(Digester.from_dict({'component_id': 'loaded'}))
plant.add_component(HeatingSystem('circuit'))
plant.add_component(HeatingSystem.from_dict({'component_id': 'loaded circuit'}))
cfg.add_heating('added circuit')
cfg.add_digester('like the model', T_ad=ADM1(None).T_ad)
"""


@pytest.fixture(scope="module", params=get_args(LibraryDefaults))
def sandbox(request):
    with closing(open_sandbox("none", defaults=request.param)) as opened:
        yield opened


def temperatures(sandbox, code):
    build = sandbox.build(HEAD + code)
    assert build.failure is None
    names = ("T_ad", "target_temperature")
    return [part.params[name] for part in build.plant.components for name in names if name in part.params]


def test_the_defaults_decide_each_temperature_that_a_program_leaves_out(sandbox):
    usual = 308.15 if sandbox.library == "embedded" else 315.15
    assert temperatures(sandbox, UNSET_TEMPERATURES) == [315.15] + [usual] * 6


@pytest.mark.parametrize("kind", ["docker", "local"])
def test_the_choice_reaches_a_confined_worker(opened, kind):
    sandbox = opened(kind, defaults="9f9a863")
    assert sandbox.library == "embedded, defaults of 9f9a863"
    assert temperatures(sandbox, "cfg.add_heating('H')") == [315.15, 315.15]


def test_a_librarys_name_gives_back_the_choice():
    names = [find_library(None, choice).name for choice in (None, "0.5.8", "9f9a863")]
    assert names[:2] == ["embedded", "embedded"]
    assert list(map(defaults_of, [*names, "PyADM1ODE 0.5.8 (abc)"])) == [None, None, "9f9a863", None]


def test_unknown_defaults_and_those_beside_a_checkout_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"use 0\.5\.8 or 9f9a863"):
        open_sandbox("none", defaults="0.6")
    with pytest.raises(InputError, match="has its own defaults"):
        open_sandbox("none", defaults="9f9a863", pyadm1=tmp_path)


@pytest.mark.parametrize(
    "code",
    [
        "tank.set_temperature(325)",
        "tank.T_ad = 325; assert tank.adm1.T_ad == 325",
        "tank.adm1.T_ad = 325",
        "tank.set_feedstock(fs); tank.set_temperature(T_ad=325, rebuild_state=True)",
    ],
)
def test_a_temperature_can_be_set_afterwards(sandbox, code):
    assert temperatures(sandbox, code) == [325]


@pytest.mark.parametrize(
    "code",
    [
        "assert tank.feedstock is None and cfg.add_digester('N', feedstock=fs)[0].adm1.feedstock is fs",
        "cfg.add_digester('N'); assert cfg.set_feedstock(fs, ['F']) == ['F'] and tank.feedstock is fs",
        "cfg.set_feedstock(fs, Q_substrates={'F': [3, 1]}); assert tank.Q_substrates == [3, 1]",
        "cfg.set_feedstock(fs); assert cfg.add_digester('N')[0].feedstock is fs",
        "cfg.set_feedstock(fs, Q_substrates=[3, 1]); tank.set_feedstock(fs, Q_substrates=20)",
        "assert 'split_fraction' not in cfg.connect('F', 'F', 'liquid').to_dict()",
        "cfg.connect('F', 'F', 'liquid', split_fraction=0.4); plant.to_json('p')\n"
        "assert BiogasPlant.from_json('p', fs).connections[-1].split_fraction == 0.4",
    ],
)
def test_a_feedstock_can_come_later_and_a_stream_can_be_split(sandbox, code):
    assert sandbox.build(HEAD + code).failure is None


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("tank.set_temperature(320, rebuild_state=True)", "RuntimeError"),
        ("cfg.connect('F', 'F', 'liquid', split_fraction='half')", "ValueError"),
        (
            "m = ConnectionManager()\nfor f in (0.4, 0.6): m.add_connection(Connection('a', 'b', 'gas', f))",
            "ValueError",
        ),
    ],
)
def test_misuse_fails_as_it_does_there(sandbox, code, error):
    assert sandbox.build(HEAD + code).failure.error == error


def test_no_default_temperature_passes_in_our_suites_but_for_two_stated_setpoints():
    passing = {
        (task.plant, component.id, value.withheld)
        for suite in SUITES
        for task in load_tasks(suite)
        for component in task.reference.components
        for name, value in component.values.items()
        if name in ("T_ad", "target_temperature") and (value.accepts(308.15) or value.accepts(315.15))
    }
    assert passing == {("deichkamp", "HK1", False), ("hopfenstieg", "HK1", False)}
