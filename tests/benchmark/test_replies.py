import json
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biogasbench.episode.replies import read_reply

IMPORTS = "from pyadm1 import BiogasPlant\nfrom pyadm1.configurator import PlantConfigurator\n"
START = 'plant = BiogasPlant("Hof")\ncfg = PlantConfigurator(plant, None)\n'
TANKS = 'for id in ("F1", "N1"):  # both?\n    cfg.add_digester(\n        id,\n        V_liq=2000,\n    )\n'
PIPES = 'cfg.connect("F1", "N1", "liquid")\n'
CODE = IMPORTS + START + TANKS + PIPES
DRAFT = CODE.replace("2000", "1") + 'cfg.add_chp("draft")\n'
ASK = json.dumps({"open_questions": [{"field": "F1.T_ad", "question": "How warm is F1?"}]})


def fenced(code, info="python", fence="```"):
    return f"{fence}{info}\n{code}{fence}\n"


FORMS = {
    "plain": fenced(CODE),
    "no language": fenced(CODE, ""),
    "other spelling": fenced(CODE, " Python3"),
    "wrong language": fenced(CODE, "text"),
    "attributes": fenced(CODE, 'python title="plant.py"'),
    "file name": fenced(CODE, "python:plant.py"),
    "tildes": fenced(CODE, fence="~~~"),
    "four backticks": fenced(CODE, fence="````"),
    "quotes as fence": fenced(CODE, fence="'''"),
    "one backtick": f"`{CODE.rstrip()}`",
    "unclosed": f"Here:\n```python\n{CODE}",
    "closed in the last line": f"```python\n{CODE.rstrip()}```\nDone.",
    "opened after words": f"Here it is: ```python\n{CODE}``` That is all.",
    "code on the fence's line": f"```python {CODE}```",
    "indented": "1. The program:\n" + indent(fenced(CODE), "    "),
    "quoted": indent(fenced(CODE), "> "),
    "inside markdown": fenced("Text\n" + fenced(CODE), "markdown", "````"),
    "crlf": f"Here:\n{fenced(CODE)}".replace("\n", "\r\n"),
    "byte order mark": "\ufeff" + CODE,
    "bare": CODE,
    "bare in prose": f"Here is the program (as asked):\n\n{CODE}\nIt builds two tanks (F1 and N1).",
    "bare and indented": f"Program:\n\n{indent(CODE, '    ')}\nDone.",
    "tags": f"<answer>\n{CODE}</answer>",
    "html": f'<pre><code class="language-python">{CODE}</code></pre>',
    "fence in tags": f"<answer>{fenced(CODE).rstrip()}</answer>",
    "after a draft": f"{fenced(DRAFT)}Wait, that is wrong.\n{fenced(CODE)}",
    "after an unclosed draft": f"```python\n{DRAFT}{fenced(CODE)}",
    "usage": fenced(CODE) + fenced("results = plant.simulate(duration=30)\nprint(results)\n"),
    "usage by import": fenced(CODE) + fenced("from my_plant import plant\nplant.initialize()\n"),
    "usage that loads": fenced(CODE) + fenced('plant = BiogasPlant.from_json("plant.json")\n'),
    "usage that creates": fenced(CODE) + fenced('plant = BiogasPlant("x")\n# ...\nplant.simulate(1)\n'),
    "usage that adjusts": fenced(CODE) + fenced('plant.components["F1"].T_ad = 1\nplant.simulate(1)\n'),
    "sign-off": fenced(CODE) + "Questions? Just ask.",
    "suggestion": fenced(CODE) + "To add an engine, you can write:\n" + fenced('cfg.add_chp("M1")\n'),
    "excerpt": fenced(CODE) + "This line joins them:\n" + fenced(PIPES),
    "shell and output": fenced("pip install x\n", "bash") + fenced(CODE) + fenced("2 tanks? yes\n", ""),
    "formula first": fenced("V_liq = π · r² · h\n") + fenced(CODE),
    "json beside": fenced(CODE) + fenced('{"assumptions": ["none"]}\n', "json"),
    "no open questions": fenced('{"open_questions": []}\n', "json") + fenced(CODE),
    "split": "".join(f"Step:\n{fenced(part)}" for part in (IMPORTS, START, TANKS, PIPES)),
    "split after a draft": fenced(DRAFT) + "Better:\n" + fenced(IMPORTS + START) + fenced(TANKS + PIPES),
    "reasoning": f"<think>How warm is it?\n{fenced(DRAFT)}```\n</think>{fenced(CODE)}",
    "closing tag alone": f"How warm is it?\n{ASK}\n{fenced(DRAFT)}</think>\n{fenced(CODE)}",
    "reasoning afterwards": f"{fenced(CODE)}<thinking>\n{fenced(DRAFT)}</thinking>",
    "bracketed reasoning": f"[THINK]{fenced(DRAFT)}[/THINK]{CODE}",
    "offer": fenced(CODE) + "Shall I also add a simulation? Let me know if you need anything else!",
    "offer with a list": fenced(CODE) + "Would you like me to:\n- add a plot?\n- run it?",
    "German offer": fenced(CODE) + "Soll ich auch eine Simulation ergänzen? Haben Sie noch Fragen?",
    "assumptions": fenced(CODE) + "Some values were missing, so I assumed the following:\n- 40 °C\n- 300 m³",
    "rhetorical heading": f"## What does it build?\nTwo tanks.\n{fenced(CODE)}",
}


@pytest.mark.parametrize("form", FORMS)
def test_the_final_program_is_found_and_nothing_is_asked(form):
    reading = read_reply(FORMS[form])
    assert [line for line in reading.code.splitlines() if line] == CODE.splitlines()
    assert reading.questions == ()


@pytest.mark.parametrize(
    "extra",
    [
        'NOTE = """\n```python\nx\n```\n"""\n',
        'print("```")\n',
        "# ends with ```\n",
        'TAG = "</think>"\n',
        "# no </think> here\n",
        f"NOTES = {ASK}\n",
    ],
)
def test_markup_inside_a_program_is_part_of_it(extra):
    reading = read_reply(fenced(CODE + extra + PIPES))
    assert (reading.code, reading.questions) == (CODE + extra + PIPES, ())


def test_a_split_program_keeps_its_helpers_and_their_call():
    helper = "def volume(d):\n    return d * d\n"
    build = f'def build():\n{indent(START, "    ")}    cfg.add_digester("F", volume(3))\n    return plant\n'
    parts = (IMPORTS, helper, build, "plant = build()\n")
    reply = "".join(map(fenced, parts)) + fenced("plant = build()\nplant.simulate(1)\n")
    assert read_reply(reply).code == "\n".join(parts)


def test_code_that_builds_no_plant_is_still_the_program():
    assert read_reply(fenced("def f(:\n")).code == "def f(:\n"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        " \n",
        fenced(""),
        "I cannot help with that.",
        "I'm sorry, but I can't assist with that. Is there anything else I can do?",
        "I cannot answer these questions.",
        "I would call BiogasPlant(name) and add two tanks.",
        fenced("two tanks and an engine\n", ""),
        f"<think>{fenced(CODE)}</think>",
    ],
)
def test_some_replies_hold_neither_code_nor_questions(reply):
    reading = read_reply(reply)
    assert (reading.code, reading.questions) == (None, ())


@pytest.mark.parametrize(
    "reply",
    [
        fenced(ASK + "\n", "json"),
        fenced(ASK + "\n", ""),
        fenced(ASK + "\n"),
        f"Can you help? ```json {ASK}```",
        f"I must ask. {ASK} Thanks!",
        ASK.replace("open_questions", "questions"),
        json.dumps(json.loads(ASK)["open_questions"]),
        fenced(ASK.replace("}]", "},]") + "\n", "json"),
        fenced(ASK.replace('"', "'") + "\n", "json"),
        ASK[:-4],
        '{"open_questions": [{"question": "How warm is F1?", "field": "F1.T_ad"}',
        fenced("open_questions:\n  - field: F1.T_ad\n    question: How warm is F1?\n", "yaml"),
    ],
)
def test_a_question_goes_with_its_field_also_from_malformed_json(reply):
    reading = read_reply(reply)
    assert (reading.code, reading.questions) == (None, ("F1.T_ad: How warm is F1?",))


@pytest.mark.parametrize(
    ("reply", "questions"),
    [
        ('{"open_questions": ["Volume of F1", {"field": "N1.T_ad"}, 7, {}]}', ["Volume of F1", "N1.T_ad"]),
        (
            '{"open_questions": [\n"How warm is F1?",\n"How large is N1?",\n',
            ["How warm is F1?", "How large is N1?"],
        ),
        ("How warm is F1? How large is N1?", ["How warm is F1?", "How large is N1?"]),
        ("Thanks.\n\n1. **How warm is F1?**\n2) How large is N1?", ["How warm is F1?", "How large is N1?"]),
        ("How warm is F1\nWie groß ist N1", ["How warm is F1", "Wie groß ist N1"]),
        ("How warm is the\nfirst tank?", ["How warm is the first tank?"]),
        ("F1 is heated. How warm is it?", ["F1 is heated. How warm is it?"]),
        ("Please tell me the volume of F1.", ["Please tell me the volume of F1."]),
        ("I need two things. One is F1's volume.", ["I need two things. One is F1's volume."]),
        ('{"field": "T", "question": "Is "F1" warm?"}', ['T: Is "F1" warm?']),
        ("I still need the volume of F1.", ["I still need the volume of F1."]),
        ("Bitte nennen Sie das Volumen von F1.", ["Bitte nennen Sie das Volumen von F1."]),
        ("I need the following:\n- volume of F1\n- power of M1\n\nThanks!", ["volume of F1", "power of M1"]),
        ("Mir fehlen folgende Angaben:\nVolumen F1\nLeistung M1", ["Volumen F1", "Leistung M1"]),
        ("Could you give me these values?\n* volume of F1", ["volume of F1"]),
        ("What is the volume of:\n- F1\n- N1", ["What is the volume of: F1", "What is the volume of: N1"]),
        ("Questions:\n\n**F1**\n- volume\n\n**M1:**\n- power", ["F1: volume", "M1: power"]),
        ("Known so far:\n- two tanks\n\nHow warm is F1?", ["How warm is F1?"]),
        ("Should I assume 40 °C for F1?", ["Should I assume 40 °C for F1?"]),
    ],
)
def test_questions_are_read_from_prose(reply, questions):
    assert list(read_reply(reply).questions) == questions


@pytest.mark.parametrize(
    ("words", "question"),
    [
        (fenced(ASK + "\n", "json"), "F1.T_ad: How warm is F1?"),
        ("How warm is F1? Shall I also plot it?", "How warm is F1?"),
        ("Please confirm the following:\n- temperature of F1\n", "temperature of F1"),
    ],
)
@pytest.mark.parametrize("code", [CODE, fenced(CODE)])
def test_questions_beside_a_draft_are_read(words, question, code):
    for reply in (f"{words}\n\n{code}", f"{code}\n{words}"):
        reading = read_reply(reply)
        assert (reading.code, reading.questions) == (CODE, (question,))


PIECES = [
    "```",
    "~~~",
    "python",
    "\n",
    " ",
    '"""',
    "<think>",
    "</think>",
    "?",
    ":",
    "- ",
    "[",
    "\0",
    ASK,
    START,
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_reply_is_read_and_nothing_blank_comes_of_it(reply):
    reading = read_reply(reply)
    assert reading.code is None or reading.code.strip()
    assert all(question.strip() for question in reading.questions)


@pytest.mark.parametrize("piece", ["`", "<think>", " ", "(", "[", "a", '"', "\n", '"questions":['])
def test_a_long_run_of_one_piece_hides_no_program_before_it(piece):
    assert read_reply(fenced(CODE) + piece * 50_000).code == CODE
