"""A description with everything that a renderer must cope with."""

from biogasbench.tasks.plant.description import Datum, Description, Item, Look, Pipe
from biogasbench.tasks.plant.graph import Reference
from biogasbench.tasks.plant.kinds import table
from biogasbench.tasks.task import Task


def item(id, role, language, line=None, status="ordered", remarks=(), **texts):
    name = table().roles[role].name[language]
    quantities = table().kinds[table().roles[role].kind].quantities
    entries = [
        Datum(quantity=q, label=quantities[q].name[language], short="", text=t) for q, t in texts.items()
    ]
    name = f"{name[0].upper()}{name[1:]} {id}"
    return Item(id=id, role=role, name=name, line=line, status=status, remarks=remarks, entries=entries)


def example(language="en", text="email", pdf="table", seed=1):
    def say(en, de):
        return de if language == "de" else en

    items = [
        item("V1", "reception_pit", language),
        item("F1", "fermenter", language, "A", D="21 m", H_wall="6 m", fill_fraction="88 %", T_ad="41 °C"),
        item("F2", "fermenter", language, "B", remarks=[say("identical to F1", "baugleich mit F1")]),
        item(
            "N1",
            "post_digester",
            language,
            V_liq=say("15 % more than F1", "15 % mehr als F1"),
            V_gas="640 m³",
        ),
        item(
            "L1", "digestate_store", language, None, "decommissioned", [say("decommissioned", "stillgelegt")]
        ),
        item("B1", "chp", language, P_el_nom="530 kW", eta_el="41 %", eta_th="43 %"),
        item(
            "B2", "chp", language, None, "option", [say("not ordered", "nicht bestellt")], P_el_nom="250 kW"
        ),
        item("A1", "upgrading", language, capacity_m3h="350 m³/h", ch4_content_in="52 %"),
        item("H1", "heating", language, heat_loss_coefficient="720 W/K"),
        item("R1", "mixer", language, mixer_type=say("paddle", "Paddel"), power_installed="17 kW"),
        item("R1.2", "mixer", language, power_installed=say("as R1", "wie R1")),
    ]
    routes = ["liquid V1 F1,F2", "liquid F1,F2 N1", "gas F1,F2,N1 B1,B2,A1", "heat B1 H1", "power R1,R1.2 F1"]
    return Description(
        site="Lindenhof",
        language=language,
        tier="hard",
        look=Look(text=text, sketch="cad", pdf=pdf),
        seed=seed,
        about=say("The plant belongs to a dairy farm.", "Die Anlage gehört zu einem Milchviehbetrieb."),
        feed="",
        items=items,
        pipes=[
            Pipe(medium=m, sources=s.split(","), targets=t.split(",")) for m, s, t in map(str.split, routes)
        ],
        addendum=[
            say("Fermenter F1, wall height: changed to 7 m.", "Fermenter F1, Wandhöhe: geändert auf 7 m.")
        ],
    )


def task_of(source, modality):
    return Task(
        id="example",
        plant="example",
        modality=modality,
        language="en",
        regime="complete",
        tier=None,
        source=source,
        reference=Reference(components=()),
        facts={},
    )
