from fractions import Fraction

from rulebook.campaign.skill_odds import skill_odds
from rulebook.skills import LEGENDARY_SKILLS, HeldSkill, Skill, SkillTable
from rulebook.weight import WeightClass

LIGHT = WeightClass.LIGHT


def chances(table, *held):
    return [face.chance for face in skill_odds(table, LIGHT, held)]


def test_a_skill_that_cannot_stack_gives_its_chance_to_the_other_five():
    fifth = Fraction(1, 5)
    assert chances(SkillTable.BASIC, HeldSkill(Skill.REPAIR, LIGHT)) == [fifth, 0, *[fifth] * 4]


def test_skills_that_stack_or_are_held_in_another_class_change_nothing():
    held = HeldSkill(Skill.DEFENSE, LIGHT), HeldSkill(Skill.REPAIR, WeightClass.HEAVY)
    assert chances(SkillTable.BASIC, *held) == [Fraction(1, 6)] * 6


def test_the_last_legendary_skill_is_certain_and_then_there_is_none():
    held = [HeldSkill(skill, None) for skill in LEGENDARY_SKILLS]
    assert chances(SkillTable.LEGENDARY, *held[1:]) == [1, 0, 0, 0, 0, 0]
    assert chances(SkillTable.LEGENDARY, *held) == [0] * 6
