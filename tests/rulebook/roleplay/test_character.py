from dataclasses import replace

import pytest

from rulebook.errors import RuleBroken
from rulebook.roleplay.character import Armour, Attribute, Character, HeldTrait, Item, Skill
from rulebook.roleplay.figures import Figures
from rulebook.roleplay.limits import check_character, check_condition
from rulebook.roleplay.samples import DEX, KNIFE, MECHWARRIOR, SOLDIER
from rulebook.roleplay.traits import Trait

PISTOL = MECHWARRIOR.weapon("auto pistol")


def test_a_branch_serves_for_its_skill_unless_the_skill_itself_is_known():
    assert SOLDIER.skill("martial arts").name == "Martial Arts/Advanced"
    assert SOLDIER.skill("Martial") is None
    assert MECHWARRIOR.skill("Piloting/Ground") is None
    both = replace(SOLDIER, skills=(*SOLDIER.skills, Skill("Martial Arts", 1)))
    assert both.level("Martial Arts") == 1


def test_reloading_tops_up_from_what_is_spare():
    topped_up = PISTOL.fired(3).reloaded()
    assert (topped_up.loaded, topped_up.spare) == (10, 7)
    assert topped_up.fired(10).is_empty
    last = topped_up.fired(10).reloaded()
    assert (last.loaded, last.spare) == (7, 0)
    assert not KNIFE.fired().is_empty


def test_the_figures_follow_the_marks():
    figures = Figures(SOLDIER.with_condition(damage=7, fatigue=6, edge_burned=2)).to_data()
    assert (figures["injury_modifier"], figures["fatigue_modifier"], figures["edge"]) == (-2, -1, 3)
    assert (figures["movement"]["walking"], figures["movement"]["sprinting"]) == (10, 40)


def test_a_later_format_is_not_misread():
    with pytest.raises(ValueError, match="format 2"):
        Character.from_data(SOLDIER.to_data() | {"format": 2})


@pytest.mark.parametrize(
    ("part", "value", "reason"),
    [
        ("attributes", {**SOLDIER.attributes, Attribute.BOD: 0}, "BOD runs from 1 to 10"),
        ("traits", [HeldTrait(Trait.TOUGHNESS), HeldTrait(Trait.GLASS_JAW)], "Nobody has both"),
        ("traits", [HeldTrait(Trait.PATIENT), HeldTrait(Trait.PATIENT, "very")], "only once"),
        ("traits", [HeldTrait(Trait.OTHER)], "needs its name"),
        ("skills", [Skill("Darts", 11, links=(DEX,))], "level of Darts runs from 0 to 10"),
        ("skills", [Skill("Darts", target=22, links=(DEX,))], "runs from 2 to 21"),
        ("skills", [Skill("Darts")], "links to one attribute"),
        ("skills", [Skill("Darts", links=(DEX, DEX))], "two different ones"),
        ("skills", [Skill(str(n), links=(DEX,)) for n in range(25)], "room for 24 skills"),
        ("armour", Armour("Plate", 11), "BAR of Plate runs from 0 to 10"),
        ("weapons", [KNIFE, replace(KNIFE, name="knife")], "only once"),
        ("weapons", [replace(PISTOL, loaded=11)], "holds 10, so cannot have 11"),
        ("weapons", [replace(KNIFE, spare=3)], "how many shots it holds"),
        ("weapons", [replace(PISTOL, ranges=(5, 20))], "needs four ranges"),
        ("weapons", [replace(PISTOL, ranges=(5, 20, 20, 30))], "each longer than the last"),
        ("weapons", [replace(PISTOL, ranges=(1, 2, 3, 10_000))], "1 to 9,999"),
        ("items", [Item("Charm", bonus=1)], "both a bonus and a skill"),
        ("items", [Item("Charm", tuple("abcd"), 1)], "3 skills at most"),
    ],
)
def test_what_a_sheet_cannot_hold_is_refused_with_the_reason(part, value, reason):
    with pytest.raises(RuleBroken, match=reason):
        check_character(replace(SOLDIER, **{part: value}))


def test_marks_must_fit_their_bubbles():
    check_condition(
        SOLDIER, SOLDIER.with_condition(damage=14, fatigue=10, edge_burned=5, wound_penalty=20)
    )
    over = SOLDIER.with_condition(damage=15, fatigue=-1, edge_burned=6, wound_penalty=21)
    with pytest.raises(RuleBroken, match="Damage must be 0 to 14") as refusal:
        check_condition(SOLDIER, over)
    assert len(refusal.value.faults) == 4


def test_a_track_that_a_scene_overfilled_may_ease_and_not_worsen():
    mauled = SOLDIER.with_condition(damage=20)
    check_condition(mauled, mauled.with_condition(damage=18))
    with pytest.raises(RuleBroken, match="0 to 20"):
        check_condition(mauled, mauled.with_condition(damage=21))
