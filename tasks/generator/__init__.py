"""New plants from a seed: a sound site first, then the ways in which its papers are hard to read."""

import random
from collections.abc import Iterator
from itertools import count, product
from pathlib import Path
from typing import Any, get_args

import yaml

from biogasbench.tasks.common.base import InputError, Tier
from biogasbench.tasks.common.files import read_data, write_atomically
from biogasbench.tasks.fairness import default_values
from biogasbench.tasks.generator.design import Draft, design
from biogasbench.tasks.generator.papers import complicate, withhold
from biogasbench.tasks.plant.description import QuoteStyle, SketchStyle, TextStyle
from biogasbench.tasks.plant.file import FORMAT
from biogasbench.tasks.plant.hidden import reference_of

MAX_PLANTS = 3000


def generate(seed: int, plants: int) -> Iterator[tuple[str, str]]:
    """Each plant's id and file. The tiers take turns, and a larger suite starts with the smaller one."""
    words: Any = read_data(Path(__file__).with_name("words.yaml"))
    rng = random.Random(f"biogasbench {seed}")
    places = [start + end for start, end in product(words["place_starts"], words["place_ends"])]
    rng.shuffle(places)
    looks = list(product(get_args(TextStyle), get_args(SketchStyle), get_args(QuoteStyle)))
    for index in range(plants):
        tier = get_args(Tier)[index % 3]
        lap, place = divmod(index, len(places))
        name = places[place] + (f" {lap + 1}" if lap else "")
        head = {
            "format": FORMAT,
            "name": name,
            "tier": tier,
            "look": dict(zip(("text", "sketch", "pdf"), rng.choice(looks), strict=True)),
        }
        yield name.lower().replace(" ", ""), _dump(_plant(head, tier, words, f"{seed} {index}"))


def write_suite(seed: int, plants: int, out: Path) -> None:
    if not 0 < plants <= MAX_PLANTS:
        raise InputError(f"--plants must be between 1 and {MAX_PLANTS}")
    files = {out / f"{id}.yaml": text.encode() for id, text in generate(seed, plants)}
    for path in sorted(out.iterdir()) if out.exists() else ():
        if not path.name.startswith(".") and (path not in files or path.read_bytes() != files[path]):
            raise InputError(
                f"{out} already holds {path.name}, which is not of this suite; choose a new folder"
            )
    for path, content in files.items():
        write_atomically(path, content)


def _plant(head: dict[str, Any], tier: Tier, words: Any, seed: str) -> dict[str, Any]:
    """Draws again until no number is one that the library's default would pass for."""
    for attempt in count():
        rng = random.Random(f"{seed} {attempt}")
        draft = design(rng, tier)
        complicate(rng, draft, tier)
        plant = draft.final()
        reference = reference_of(plant, "en", ())
        if not any(isinstance(value.value, float) for value in default_values(reference).values()):
            break
    withheld = withhold(rng, plant, reference, tier)
    return head | _story(rng, draft, words) | draft.sections() | {"withheld": withheld}


def _story(rng: random.Random, draft: Draft, words: Any) -> dict[str, Any]:
    substrate = words["substrates"][draft.substrate]
    sentences = [rng.choice(substrate["about"]), rng.choice(words["purposes"])]
    amounts = [round(draft.power * rate * rng.uniform(0.85, 1.15)) or 1 for rate in substrate["per_kw"]]
    return {
        "about": {language: " ".join(s[language] for s in sentences) for language in ("en", "de")},
        "feed": {language: substrate["feed"][language].format(*amounts) for language in ("en", "de")},
    }


class _Dumper(yaml.SafeDumper):
    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> yaml.MappingNode:
        """A component or an amendment on one line; sentences and routes on lines of their own."""
        one_line = not {"role", "swap", "change", "reroute", "order", "cancel", "withdraw", "pdf"}.isdisjoint(
            mapping
        )
        return super().represent_mapping(tag, mapping, one_line)


def _dump(plant: dict[str, Any]) -> str:
    rest = {key: value for key, value in plant.items() if key != "withheld"}
    text = yaml.dump(rest, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=400)
    return f"{text}withheld: [{', '.join(plant['withheld'])}]\n"
