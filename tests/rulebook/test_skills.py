import pytest

from rulebook.skills import HeldSkill, Skill, SkillTable, skills_in_play, skills_on
from rulebook.weight import WeightClass

BASIC = "1 Re-roll per Match, Repair, Extra Initiative Die, "
NIMBLE = BASIC + "+1 Defense, -1 Sprint Heat, Free Stand Up"
BURLY = BASIC + "+1 Inch Throw, +1 Inch Push, +1 To-Hit Bull Rush"
PILOTING = (
    "+1 Piloting Skill, +1 To-Hit Punch, +1 To-Hit Strike, +1 To-Hit Charge, {}, "
    "Re-roll 1 H2H Damage"
)
JUMPING, STRIDING = PILOTING.format("+1 To-Hit DFA"), PILOTING.format("+1 Movement")
GUNNERY = "+1 To-Hit Quick Shot, +1 To-Hit Fire, {}, +1 Energy Damage, +1 Ballistic Damage"
LUCKY = GUNNERY.format("Re-roll 1 Energy Attack, Re-roll 1 Ballistic Attack")
RANGY = GUNNERY.format("+1 Range, -1 Minimum Range")
LEGENDARY = "Tech Wizard, Wild Card, Blaze, Awe, Heroic, Deadeye"
SHEET = {
    "light": [NIMBLE, JUMPING, LUCKY, LEGENDARY],
    "medium": [NIMBLE, JUMPING, RANGY, LEGENDARY],
    "heavy": [BURLY, STRIDING, RANGY, LEGENDARY],
    "assault": [BURLY, STRIDING, RANGY, LEGENDARY],
}


@pytest.mark.parametrize("weight", WeightClass)
def test_every_cell_of_a_class_is_as_on_the_sheet(weight):
    tables = [", ".join(skill.label for skill in skills_on(table, weight)) for table in SkillTable]
    assert tables == SHEET[weight]


def test_all_skills_stack_but_repair_free_stand_up_and_the_legendary_ones():
    single = {skill.label for skill in Skill if not skill.stacks}
    assert single == {"Repair", "Free Stand Up", *LEGENDARY.split(", ")}


def test_a_skill_works_only_in_its_class_and_a_legendary_one_in_any():
    fire = HeldSkill(Skill.HIT_FIRE, WeightClass.LIGHT)
    held = [fire, fire, HeldSkill(Skill.AWE, None)]
    assert skills_in_play(held, WeightClass.LIGHT) == (Skill.HIT_FIRE, Skill.HIT_FIRE, Skill.AWE)
    assert skills_in_play(held, WeightClass.HEAVY) == (Skill.AWE,)
