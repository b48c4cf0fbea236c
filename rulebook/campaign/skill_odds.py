"""What a roll on a skill table may give."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rulebook.skills import HeldSkill, Skill, SkillTable, skills_on
from rulebook.weight import WeightClass


class Face(NamedTuple):
    """One face of the die. With no chance, it is rolled again."""

    die: int
    skill: Skill
    copies_held: int
    chance: Fraction


def skill_odds(table: SkillTable, weight: WeightClass, held: Sequence[HeldSkill]) -> list[Face]:
    for_class = None if table is SkillTable.LEGENDARY else weight
    copies = {skill: held.count(HeldSkill(skill, for_class)) for skill in skills_on(table, weight)}
    possible = [skill for skill in copies if skill.stacks or not copies[skill]]
    return [
        Face(die, skill, copies[skill], Fraction(skill in possible, len(possible) or 1))
        for die, skill in enumerate(copies, start=1)
    ]
