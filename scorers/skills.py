"""The facts of a reference by skill, and how many of them a score has right."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from biogasbench.scorers.score import Finding, Score
from biogasbench.tasks.common.base import Skill
from biogasbench.tasks.plant.graph import Reference, expected_pipes

Fact = tuple[tuple[str, ...], str | None]
"""As a finding names it: its `components` and its `detail`."""
_LOSSES = ("missing-component", "missing-connection", "wrong-value")


class SkillCounts(NamedTuple):
    """Under None stand the facts whose skill is unknown."""

    facts: Counter[Skill | None]
    correct: Counter[Skill | None]


def fact_skills(reference: Reference) -> dict[Fact, Skill | None]:
    """Each required fact but those that the library adds by itself. None is unknown.

    A reference without skills still tells what is withheld, and `asked` comes before all others.
    """
    skills: dict[Fact, Skill | None] = {}
    for component in reference.components:
        if component.optional:
            continue
        if not component.owner:
            skills[(component.id,), None] = component.skill
        for name, value in component.values.items():
            skills[(component.id,), name] = "asked" if value.withheld else value.skill
    owners, required = {c.id: c.owner for c in reference.components}, expected_pipes(reference)
    for c in reference.connections:
        if required[c.source, c.target, c.type] and owners.get(c.target) != c.source:
            skills[(c.source, c.target), c.type] = "asked" if c.withheld else c.skill
    return skills


def name_skills(reference: Reference, findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Each finding with the skill of the fact that it loses. An invention loses none."""
    if not (findings := tuple(findings)):
        return ()
    skills = fact_skills(reference)
    return tuple(
        f.model_copy(update={"skill": skills.get((f.components, f.detail))}) if f.rule in _LOSSES else f
        for f in findings
    )


def count_skills(reference: Reference, score: Score | None) -> SkillCounts:
    """No score stands for no plant, which loses every fact. A missing component takes its values along."""
    skills = fact_skills(reference)
    if score is None:
        return SkillCounts(Counter(skills.values()), Counter())
    lost = {(f.components, f.detail) for f in score.findings if f.rule in _LOSSES}
    right = (skill for fact, skill in skills.items() if fact not in lost and (fact[0], None) not in lost)
    return SkillCounts(Counter(skills.values()), Counter(right))
