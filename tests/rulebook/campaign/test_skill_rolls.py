import pytest

from rulebook.campaign.skill_rolls import roll_skill, roll_skills
from rulebook.dice import SeededDice, TableDice
from rulebook.errors import RuleBroken
from rulebook.skills import HeldSkill, Skill, SkillTable
from rulebook.weight import WeightClass

LIGHT = WeightClass.LIGHT


def test_a_repeat_stacks_unless_it_cannot_and_is_then_rolled_again():
    rolls = roll_skills([SkillTable.BASIC] * 4, LIGHT, TableDice([2, 6, 2, 6, 4, 4]))
    assert [roll.dice for roll in rolls] == [(2,), (6,), (2, 6, 4), (4,)]


def test_repair_in_one_class_does_not_bar_it_in_another():
    held = [HeldSkill(Skill.REPAIR, WeightClass.HEAVY)]
    assert roll_skill(SkillTable.BASIC, LIGHT, held, TableDice([2])).gained == (Skill.REPAIR, LIGHT)


def test_six_legendary_rolls_give_all_six_and_a_seventh_is_refused():
    rolls = roll_skills([SkillTable.LEGENDARY] * 6, LIGHT, SeededDice("seed"))
    held = [roll.gained for roll in rolls]
    assert len(set(held)) == 6
    with pytest.raises(RuleBroken, match="only 6"):
        roll_skill(SkillTable.LEGENDARY, LIGHT, held, SeededDice("seed"))
