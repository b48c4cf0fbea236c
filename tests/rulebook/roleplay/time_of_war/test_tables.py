"""Every row of every table, written out."""

import pytest

from rulebook.roleplay.character import Attribute
from rulebook.roleplay.time_of_war import actions, checks, combat, health, movement, vehicles
from rulebook.roleplay.time_of_war.combat import Melee, Stance
from rulebook.roleplay.time_of_war.health import Hit
from rulebook.roleplay.time_of_war.tables import Cover, Difficulty, Mode, Range, Size
from rulebook.roleplay.time_of_war.vehicles import Hull
from tests.rulebook.roleplay.time_of_war.brawl import Brawl, blade, gun, person

STILL = Stance()


def total(lines):
    return sum(amount for _, amount in lines)


def test_the_targets_and_modifiers_of_attribute_checks():
    someone = person(STR=7, BOD=3)
    one, two = (checks.of_attributes(someone, list(Attribute)[:n]) for n in (1, 2))
    assert [(one.target, one.modifier), (two.target, two.modifier)] == [(14, 7), (21, 10)]


def test_links():
    made = [checks.of_skill(person(DEX=score), "Small Arms").modifier for score in range(1, 11)]
    assert made == [-2, -1, -1, 0, 0, 0, 1, 1, 1, 2]


def test_difficulty():
    assert {row: row.modifier for row in Difficulty} == {
        "very_easy": 3,
        "easy": 1,
        "average": 0,
        "difficult": -1,
        "very_difficult": -3,
        "extremely_difficult": -5,
    }


@pytest.mark.parametrize(
    ("metres", "modifier"),
    [(0.9, 1), (1, 0), (300, 0), (301, -2), (600, -2), (601, -4), (900, -4), (901, -6)],
)
def test_sight(metres, modifier):
    scene = Brawl(person({"Perception": 0}))
    assert sum(scene.lines("check", who=1, skill="Perception", metres=metres).values()) == modifier


def test_injury_and_fatigue():
    injuries = [health.injury_modifier(person(BOD=6, damage=points)) for points in range(13)]
    assert injuries == [0, -1, -1, -1, -2, -2, -2, -3, -3, -3, -4, -4, -4]
    tired = [
        checks.of_skill(person(fatigue=points), "Small Arms").modifier for points in range(4, 9)
    ]
    assert tired == [0, 0, -1, -2, -3]


def test_the_complexity_of_actions():
    rows = {
        "incidental": "drop_object drop_prone gesture melee_defence observe_quickly speak_a_word",
        "simple": """jump lead_team load_weapon melee_attack break_grapple observe_in_detail
            pick_up_or_put_down ranged_attack ready_small_equipment recover_from_stun speak_a_phrase
            stand_up stow_equipment use_simple_object use_simple_skill""",
        "complex": """careful_aim extinguish_fire ready_large_equipment recover_fatigue converse
            spot_for_indirect_fire use_complex_object use_complex_skill use_untrained_skill""",
    }
    expected = {name: kind for kind, names in rows.items() for name in names.split()}
    assert {action: action.complexity for action in actions.Action} == expected


@pytest.mark.parametrize(
    ("mode", "skills", "complexity", "metres"),
    [
        ("stationary", {}, "incidental", 0),
        ("walking", {}, "incidental", 13),
        ("running", {}, "simple", 23),
        ("running", {"Running": 2}, "simple", 25),
        ("sprinting", {"Running": 2}, "complex", 50),
        ("evading", {"Running": 2}, "complex", 25),
        ("climbing", {"Climbing": 2}, "simple", 9),
        ("climbing", {}, "complex", 3),
        ("crawling", {}, "simple", 4),
        ("swimming", {"Swimming": 2}, "simple", 15),
        ("swimming", {}, "complex", 6),
    ],
)
def test_the_rate_and_complexity_of_movement(mode, skills, complexity, metres):
    scene = Brawl(person(skills, STR=6, RFL=7))
    scene.refuses("too_far", "move", who=1, mode=mode, metres=metres + 1)
    scene.do("move", who=1, mode=mode, metres=metres)
    left = {
        "incidental": "2 simple or 1 complex, 4 incidental",
        "simple": "1 simple, 5 incidental",
        "complex": "5 incidental",
    }
    assert scene.place(1).actions == left[complexity]


def test_the_rates_of_the_injured_round_down_and_none_falls_below_zero():
    rates = movement.rates(person({"Climbing": 0}, damage=1, fatigue=7))
    assert [rates[mode] for mode in ("walking", "running", "climbing", "crawling")] == [7, 17, 3, 1]
    assert min(movement.rates(person(STR=1, RFL=1, damage=10, fatigue=10)).values()) == 0


def test_range_and_cover():
    assert [total(combat.shot(STILL, STILL, band)) for band in Range] == [1, 0, -2, -4, -6]
    assert [total(combat.shot(STILL, STILL, Range.SHORT, c)) for c in Cover] == [0, -1, -2, -3, -4]
    assert total(combat.shot(STILL, STILL, Range.SHORT, others_in_line=True)) == -1
    bands = [combat.range_of(gun(), metres) for metres in (1, 5, 5.5, 15, 16, 40, 41, 80)]
    assert bands == ["short"] * 2 + ["medium"] * 2 + ["long"] * 2 + ["extreme"] * 2


MOVED = {9: 0, 10: -1, 45: -1, 46: -2, 75: -2, 76: -3, 105: -3, 106: -4, 150: -4, 151: -5}
SIZES = {
    "monstrous": 5,
    "very_large": 3,
    "large": 1,
    "medium": 0,
    "small": -1,
    "very_small": -2,
    "extremely_small": -3,
    "tiny": -4,
}


@pytest.mark.parametrize(
    ("attacker", "target", "modifier"),
    [
        (Stance(Mode.WALKING), STILL, -1),
        (Stance(Mode.RUNNING), STILL, -2),
        (Stance(Mode.CRAWLING), STILL, -2),
        (Stance(Mode.SWIMMING), STILL, -2),
        (Stance(Mode.WALKING, airborne=True), STILL, -3),
        *[(STILL, Stance(metres=metres), n) for metres, n in MOVED.items()],
        *[(STILL, Stance(size=Size(size)), n) for size, n in SIZES.items()],
        (STILL, Stance(Mode.EVADING, acrobatics=3), -3),
        (STILL, Stance(Mode.RUNNING, acrobatics=3), 0),
        (STILL, Stance(airborne=True), -2),
        (STILL, Stance(immobile=True), 4),
        (STILL, Stance(dazed=True), 2),
    ],
)
def test_the_rows_that_shots_and_blows_share(attacker, target, modifier):
    assert total(combat.shot(attacker, target, Range.SHORT)) == modifier
    assert total(combat.blow(attacker, target, Melee())) == modifier


def test_from_behind_the_off_hand_and_a_prone_target():
    assert total(combat.shot(STILL, STILL, Range.SHORT, behind=True)) == 1
    assert total(combat.blow(STILL, STILL, Melee(), behind=True)) == 1
    assert combat.wielding(person(), gun(), off_hand=True).modifier == -1
    assert total(combat.shot(STILL, Stance(prone=True), Range.SHORT)) == -1
    assert total(combat.blow(STILL, Stance(prone=True), Melee())) == -1 + 2


@pytest.mark.parametrize(
    ("attacker", "melee", "modifier"),
    [
        (Stance(dazed=True), Melee(), -6),
        (STILL, Melee(friend=True), 2),
        (STILL, Melee(gun=True), -2 + 1),
        (STILL, Melee(seizing=True), -1),
        (STILL, Melee(holding=True), 2),
        (STILL, Melee(held=True), 1),
    ],
)
def test_the_rows_of_melee_alone(attacker, melee, modifier):
    assert total(combat.blow(attacker, STILL, melee)) == modifier


def test_strength_in_melee():
    assert [combat.melee_hit(score).bd for score in range(1, 11)] == [1, 1, 1, 1, 2, 2, 2, 2, 3, 3]
    assert combat.riposte(combat.melee_hit(9, blade(3, 2))) == Hit(3, 2)


@pytest.mark.parametrize(
    ("hull", "tons", "prone", "size"),
    [
        ("battle_armour", 2, False, "large"),
        ("vehicle", 4, False, "large"),
        ("mech", 100, True, "large"),
        ("protomech", 2, False, "very_large"),
        ("mech", 20, False, "very_large"),
        ("vehicle", 5, False, "very_large"),
        ("aerospace_craft", 300, False, "very_large"),
        ("aerospace_craft", 301, False, "monstrous"),
        ("airship", 1, False, "monstrous"),
        ("dropship", 200, False, "monstrous"),
        ("naval_vessel", 499, False, "very_large"),
        ("naval_vessel", 500, False, "monstrous"),
    ],
)
def test_the_size_of_vehicles(hull, tons, prone, size):
    assert vehicles.size(Hull(hull), tons, prone=prone) == size


def test_damage_between_people_and_vehicles():
    assert vehicles.against_person(2) == Hit(10, 12)
    assert [vehicles.against_vehicle(Hit(5, bd)) for bd in (14, 15, 25)] == [0, 1, 2]
    assert vehicles.against_vehicle(Hit(4, 9), 4) == 2
