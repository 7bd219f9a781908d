from functools import cache

import pytest

from biogasbench.episode.task_checks import oracle_faults
from biogasbench.oracle.rules import RuleOracle
from biogasbench.tasks.field.file import FieldFile, field_tasks

TANK = {"V_liq": "1540 m³", "V_gas": "420 m³", "T_ad": "38.5 °C"}
PLANT = {
    "format": "biogasbench-field/1",
    "name": "Ried",
    "level": 1,
    "language": "en",
    "ration": {"maize_silage": 14},
    "components": {
        "F1": {"role": "fermenter", **TANK},
        "F2": {"role": "fermenter", **TANK},
        "G1": {"role": "digestate_store", **TANK},
        "P1": {"role": "pump", "pump_type": "piston", "Q_nom": "40 m³/h", "pressure_head": "32 m"},
        "M1": {"role": "chp", "P_el_nom": "365 kW", "eta_el": "39 %", "eta_th": "42 %"},
    },
    "lines": {"liquid": ["F1 V1 -> P1", "P1 -> F2 V12, G1 V2", "F2 -> G1"], "gas": ["F1, F2, G1 -> M1"]},
    "closed": ["V12"],
}
GAPS = {"stained": "V12", "blank": ["P1.Q_nom"], "rechecked": {"F1.V_gas": "240 m³"}}


def task(**gaps):
    return next(field_tasks("ried", FieldFile.model_validate(PLANT | gaps)))


@cache
def oracle(complete=False):
    return RuleOracle(task() if complete else task(**GAPS))


ON_THE_VALVE = [
    *("V12.state", "Is V12 open?", "Ist Schieber 12 zu?", "state of the valve under the stain"),
    *("Does P1 feed F2?", "connections.liquid: Wie steht das Ventil unter dem Kaffeefleck?", "Is L2 open?"),
]
ON_VALUES = {
    "The list says 420 and 240 for F1's gas space, which is right?": "F1.V_gas",
    "F1: 420 oder 240 m³?": "F1.V_gas",
    "The two figures for F1 disagree.": "F1.V_gas",
    "Die Zelle bei P1 ist leer.": "P1.Q_nom",
    "What is the flow of P1?": "P1.Q_nom",
}


@pytest.mark.parametrize("question", ON_THE_VALVE)
def test_a_question_on_the_stained_valve_gets_just_its_state(question):
    answer = oracle().ask(question)
    assert (answer.facts, answer.text) == (("V12.state",), "Valve V12 is closed.")


@pytest.mark.parametrize(("question", "key"), ON_VALUES.items())
def test_a_question_on_a_blank_or_disputed_value_gets_just_that(question, key):
    assert oracle().ask(question).facts == (key,)


@pytest.mark.parametrize(
    "question",
    [
        *("Is V1 open?", "V99.state", "Does P1 feed G1?", "Where does F2's gas go?", "Is L3 open?"),
        *("F2: 420 or 240 m³?", "The cell for G1 is blank.", "The cell for G7 is blank."),
    ],
)
def test_what_the_lists_show_is_referred_to_them(question):
    assert oracle().ask(question) == oracle().ask("F2.T_ad") == oracle(complete=True).ask(question)


def test_a_complete_task_has_no_answer_of_its_own_that_would_tell_it_is_complete():
    assert {oracle(complete=True).ask(q) for q in (*ON_THE_VALVE, *ON_VALUES)} == {oracle().ask("F2.T_ad")}


def test_asking_for_everything_gives_the_gaps_alone():
    assert list(oracle_faults(task(**GAPS), oracle())) == []


def test_a_gas_line_between_two_tanks_hangs_on_its_valve():
    lines = PLANT["lines"] | {"gas": ["F1 V5 -> F2", "F1, F2, G1 -> M1"]}
    ask = RuleOracle(task(lines=lines, stained="V5")).ask
    assert ask("Does gas flow from F1 to F2?").facts == ("V5.state",)
    assert ask("Does digestate flow from F1 to F2?").facts == ()
