"""The templates against the figures printed on the sample sheets."""

import json

import pytest

from rulebook.roleplay.character import Character
from rulebook.roleplay.figures import Figures
from rulebook.roleplay.limits import check_character
from rulebook.roleplay.samples import COMBAT_TECH, MECHWARRIOR, SCOUT, SOLDIER, TEMPLATES
from rulebook.roleplay.suggestions import SUGGESTIONS


def each(*figures):
    pairs = zip(TEMPLATES.values(), figures, strict=True)
    return pytest.mark.parametrize(("sample", "printed"), list(pairs), ids=list(TEMPLATES))


@each(
    "STR 6 BOD 7 RFL 7 DEX 5 INT 5 WIL 5 CHA 4 EDG 5",
    "STR 5 BOD 6 RFL 7 DEX 7 INT 7 WIL 6 CHA 4 EDG 4",
    "STR 5 BOD 5 RFL 5 DEX 6 INT 7 WIL 6 CHA 5 EDG 4",
    "STR 5 BOD 5 RFL 7 DEX 7 INT 5 WIL 5 CHA 6 EDG 5",
)
def test_attributes(sample, printed):
    assert " ".join(f"{name} {score}" for name, score in sample.attributes.items()) == printed


@each(
    ["combat_sense", "compulsion"],
    ["toughness", "lost_limb"],
    ["patient", "glass_jaw"],
    ["pain_resistance", "compulsion"],
)
def test_traits(sample, printed):
    assert [held.trait for held in sample.traits] == printed


@each(
    [
        "Martial Arts/Advanced RFL+WIL 7/S +5",
        "Melee Weapons DEX 6/S +3",
        "Perception INT 6/S +2",
        "Small Arms DEX 6/S +4",
    ],
    [
        "Communications INT 6/S +3",
        "Martial Arts/Basic RFL 6/S +4",
        "Perception INT 6/S +5",
        "Small Arms DEX 6/S +4",
        "Stealth RFL+INT 7/S +4",
    ],
    [
        "Computers INT+DEX 6/S +2",
        "Martial Arts RFL 6/S +2",
        "Small Arms DEX 6/S +3",
        "Technician/Electronic INT+DEX 9/C +6",
        "Technician/Mechanical INT+DEX 9/C +5",
        "Technician/Weapons INT+DEX 9/C +5",
    ],
    [
        "Gunnery/Mech DEX+RFL 7/S +3",
        "Martial Arts RFL 6/S +3",
        "Melee Weapons DEX 6/S +3",
        "Negotiation CHA 6/C +2",
        "Piloting/Mech DEX+RFL 7/S +3",
        "Small Arms DEX 6/S +3",
    ],
)
def test_levels_and_links_add_up_to_the_printed_levels(sample, printed):
    assert [
        f"{skill.name} {'+'.join(skill.links)} {skill.target}/{'SC'[skill.complex]} {total:+}"
        for skill, total in Figures(sample).skills
    ] == printed


@each([13, 23, 23, 46], [12, 22, 22, 44], [10, 20, 20, 40], [12, 22, 22, 44])
def test_movement(sample, printed):
    rates = Figures(sample).to_data()["movement"]
    assert [rates[mode] for mode in ("walking", "running", "evading", "sprinting")] == printed


@each([14, 10, 5], [12, 12, 4], [10, 12, 4], [10, 10, 5])
def test_bubbles_follow_the_rule_where_the_print_does_not(sample, printed):
    assert [len(track.bubbles) for track in Figures(sample).tracks] == printed


@each(
    [
        ("3 / 2", "deals 4 with STR", "30 of 30 turns of power"),
        ("3 / 4", "5/20/40/85 m", "8 of 8 shots, 8 spare"),
        ("4 / 4", "25/70/160/410 m", "20 of 20 shots, 20 spare"),
    ],
    [
        ("1 / 1", "deals 3 with STR", "Never runs out"),
        ("2 / 3", "3/10/18/25 m", "10 of 10 shots, 10 spare"),
        ("5 / 3", "75/250/500/1150 m", "5 of 5 shots"),
    ],
    [
        ("3 / 3", "2/5/8/20 m", "2 of 2 shots, 2 spare"),
        ("2 / 5", "5/12/24/50 m", "8 of 8 shots, 8 spare"),
    ],
    [
        ("1 / 1", "deals 3 with STR", "Never runs out"),
        ("3 / 4", "5/20/45/105 m", "10 of 10 shots, 10 spare"),
    ],
)
def test_weapons(sample, printed):
    assert [(row.rating, row.reach, row.ammunition) for row in Figures(sample).weapons] == printed


@each((4, 0, 0, False), (2, 3, 1, False), (5, 0, 0, True), (2, 0, 0, False))
def test_armour_and_encumbrance(sample, printed):
    armour = sample.armour
    assert (armour.bar, armour.camouflage, armour.sensor_mask, sample.is_encumbered) == printed


@pytest.mark.parametrize(
    ("sample", "skill", "bonus"),
    [
        (SOLDIER, "Communications", 1),
        (SCOUT, "Communications", 2),
        (MECHWARRIOR, "Communications", 1),
        (COMBAT_TECH, "Computers", 1),
        (COMBAT_TECH, "Technician/Electronic", 2),
        (COMBAT_TECH, "Technician/Weapons", 1),
        (COMBAT_TECH, "Small Arms", 0),
    ],
)
def test_equipment_helps_its_skills(sample, skill, bonus):
    assert sum(item.bonus for item in sample.items_for(skill)) == bonus


@pytest.mark.parametrize("sample", TEMPLATES.values(), ids=list(TEMPLATES))
def test_a_sample_is_within_the_limits_and_comes_back_from_storage(sample):
    check_character(sample)
    assert Figures(sample).type_size == "large"
    hurt = sample.with_condition(damage=3, stunned=True, edge_burned=1)
    assert Character.from_data(json.loads(json.dumps(hurt.to_data()))) == hurt


def test_one_sheet_can_take_every_suggested_skill():
    skills = SUGGESTIONS["skills"]
    assert {"Tactics", "Perception"} <= set(skills)
    check_character(Character("Polymath", skills=tuple(skills.values())))
