"""The attack modifiers of both sheets. Each pair of figures is hexes, then inches."""

from fractions import Fraction

import pytest

from rulebook.classic.equipment import WEAPONS, Part
from rulebook.classic.gunnery import (
    Arc,
    Firer,
    Range,
    Shot,
    Spotter,
    check_fires_indirectly,
    weapon_target_number,
)
from rulebook.classic.measures import HEXES, INCHES, Bracket, Gait, Woods
from rulebook.classic.target_numbers import Modifier, TargetNumber
from rulebook.classic.targets import Target
from rulebook.errors import RuleBroken
from tests.rulebook.classic.sheets import DESIGN, HD, LA, LL, RA, refusal, sheet

SHORT = Range(Bracket.SHORT)
BLIND = "no_line_of_sight"


def on_both(firer=None, target=None, **shot):
    """What is added to gunnery 4, or the refusal's code."""

    def added(measure):
        try:
            shooter, aim = Firer(4, **firer or {}), Shot(**{"range": SHORT} | shot)
            return weapon_target_number(measure, shooter, Target(**target or {}), aim).total - 4
        except RuleBroken as refused:
            return refused.code

    return added(HEXES), added(INCHES)


@pytest.mark.parametrize(
    ("firer", "expected"),
    [
        ({"gait": Gait.STATIONARY}, (0, 0)),
        ({"gait": Gait.WALKED}, (1, 1)),
        ({"gait": Gait.RAN}, (2, 2)),
        ({"gait": Gait.BOOSTED}, ("no_such_gait", 3)),
        ({"gait": Gait.JUMPED}, (3, 3)),
        ({"prone": True}, (2, 2)),
        ({"sensor_hits": 1}, (2, 2)),
        ({"sensor_hits": 2}, ("sensors_destroyed", "sensors_destroyed")),
        ({"shoulder_hit": True}, (4, 4)),
        ({"shoulder_hit": True, "arm_actuators": 2}, (4, 4)),
        ({"arm_actuators": 1}, (1, 1)),
        ({"arm_actuators": 2}, (2, 2)),
    ],
)
def test_the_attacker(firer, expected):
    assert on_both(firer) == expected


@pytest.mark.parametrize(
    ("least", "most", "modifier"), [(0, 7, 0), (8, 12, 1), (13, 16, 2), (17, 23, 3), (24, 40, 4)]
)
def test_heat(least, most, modifier):
    assert {on_both({"heat": heat}) for heat in range(least, most + 1)} == {(modifier, modifier)}


@pytest.mark.parametrize(
    ("least", "most", "modifier"),
    [(0, 2, 0), (3, 4, 1), (5, 6, 2), (7, 9, 3), (10, 17, 4), (18, 24, 5), (26, 40, 6)],
)
def test_how_far_the_target_moved(least, most, modifier):
    assert {on_both(target={"moved": n}) for n in range(least, most + 1)} == {(modifier, modifier)}
    assert on_both(target={"moved": most + 0.9}) == ("bad_distance", modifier)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ({"moved": 25}, (6, 5)),
        ({"moved": 25.1}, ("bad_distance", 6)),
        ({"moved": -1}, ("bad_distance", "bad_distance")),
        ({"jumped": True}, (1, 1)),
        ({"jumped": True, "moved": 5}, (3, 3)),
        ({"boosted": True}, ("no_such_gait", 0)),
        ({"boosted": True, "moved": 10}, ("no_such_gait", 4)),
        ({"immobile": True}, (-4, -4)),
        ({"prone": True}, (1, 1)),
        ({"woods": Woods.LIGHT}, (1, 1)),
        ({"woods": Woods.HEAVY}, (2, 1)),
        ({"depth": 1}, (1, 1)),
        ({"depth": 2}, (BLIND, BLIND)),
        ({"depth": 3}, (BLIND, BLIND)),
        ({"partial_cover": True}, (1, 0)),
        ({"partial_cover": True, "depth": 1}, (1, 1)),
    ],
)
def test_the_target(target, expected):
    assert on_both(target=target) == expected


def test_a_prone_target_is_easier_within_one_hex_or_inch():
    found = [on_both(target={"prone": True}, range=Range(Bracket.SHORT, d)) for d in (1, 2)]
    assert found == [(-2, -2), (1, 1)]
    assert on_both(target={"prone": True}, range=Range(Bracket.SHORT, 1.1))[1] == 1


def test_only_on_hexes_do_two_submerged_mechs_see_each_other():
    assert on_both(target={"depth": 2}, attacker_depth=2) == (0, BLIND)


def test_cover_and_shallow_water_hide_the_legs():
    targets = [Target(), Target(depth=1), Target(partial_cover=True), Target(depth=2)]
    assert [target.hides_legs for target in targets] == [False, True, True, False]


@pytest.mark.parametrize(
    ("shot", "expected"),
    [
        ({"range": Range(Bracket.SHORT)}, (0, 0)),
        ({"range": Range(Bracket.MEDIUM)}, (2, 1)),
        ({"range": Range(Bracket.LONG)}, (4, 2)),
        ({"range": Range(Bracket.EXTREME)}, ("out_of_range", 3)),
        ({"range": Range(Bracket.SHORT, 7, minimum=6)}, (0, 0)),
        ({"range": Range(Bracket.SHORT, 6, minimum=6)}, (1, 1)),
        ({"range": Range(Bracket.SHORT, 1, minimum=6)}, (6, 6)),
        ({"range": Range(Bracket.SHORT, 0, minimum=0)}, (0, 0)),
        ({"light_woods": 1}, (1, 1)),
        ({"light_woods": 2}, (2, 2)),
        ({"light_woods": 3}, (BLIND, 3)),
        ({"heavy_woods": 1}, (2, 1)),
        ({"light_woods": 1, "heavy_woods": 1}, (BLIND, 2)),
        ({"light_woods": 1.9}, ("bad_distance", 1)),
        ({"light_woods": 3.1}, ("bad_distance", BLIND)),
        ({"attacker_depth": 1}, (0, 0)),
        ({"attacker_depth": 2}, (BLIND, BLIND)),
        ({"secondary": Arc.FORWARD}, (1, 1)),
        ({"secondary": Arc.SIDE}, (2, 2)),
        ({"secondary": Arc.REAR}, (2, 2)),
        ({"spotter": Spotter()}, (1, 1)),
        ({"spotter": Spotter(attacked=True)}, (2, 2)),
        ({"spotter": Spotter(Gait.RAN)}, (3, 3)),
        ({"spotting": True}, (1, 1)),
    ],
)
def test_the_shot(shot, expected):
    assert on_both(**shot) == expected


def test_woods_between_and_around_the_target_add_up():
    assert on_both(target={"woods": Woods.HEAVY}, light_woods=2) == (4, 3)


@pytest.mark.parametrize(
    ("inches", "modifier"),
    [(1.2, 2), (2.1, 1), (3, 1), (3.1, 0), (6, 0), (6.1, 1), (12, 1), (12.5, 2), (18, 2), (24, 3)],
)
def test_a_ppc_by_the_inch_rounds_its_range_up(inches, modifier):
    assert on_both(range=Range.of(INCHES, WEAPONS["PPC"], inches))[1] == modifier


def test_a_weapon_reaches_no_further_than_its_last_bracket():
    laser = WEAPONS["Medium Laser"]
    brackets = [Range.of(HEXES, laser, hexes).bracket for hexes in (3, 4, 6, 7, 9)]
    assert brackets == ["short", "medium", "medium", "long", "long"]
    assert refusal(Range.of, HEXES, laser, 10) == "out_of_range"
    assert Range.of(INCHES, laser, 12).bracket == "extreme"
    assert refusal(Range.of, INCHES, laser, 12.1) == "out_of_range"


def test_skills_lengthen_the_brackets_and_shorten_the_minimum():
    found = Range.of(HEXES, WEAPONS["PPC"], 19, longer=1, shorter_minimum=1)
    assert found == Range(Bracket.LONG, 19, 2)


def test_only_lrms_fire_indirectly():
    check_fires_indirectly(WEAPONS["LRM 5"])
    assert refusal(check_fires_indirectly, WEAPONS["SRM 6"]) == "direct_only"


def test_the_number_is_shown_line_by_line_without_what_adds_nothing():
    firer, shot = Firer(4, Gait.RAN, heat=3), Shot(Range(Bracket.LONG))
    number = weapon_target_number(HEXES, firer, Target(5), shot, [Modifier("Quick Shot", -1)])
    assert number.lines == (
        ("Gunnery", 4),
        ("Attacker ran", 2),
        ("Target moved 5 hexes", 2),
        ("Long range", 4),
        ("Quick Shot", -1),
    )


def test_the_chance_is_exact():
    chances = [TargetNumber.of(Modifier("", needed)).chance for needed in range(1, 14)]
    assert chances == [Fraction(n, 36) for n in (36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0)]
    assert TargetNumber.of(Modifier("", 2), doomed="No.").chance == 0


def firing(record, location):
    return Firer.of(record, DESIGN.fitted(Part.WEAPON, location)[0], 4, Gait.WALKED)


def test_a_sheet_gives_the_damage_of_the_weapons_own_arm():
    hits = [(Part.UPPER_ARM, LA), (Part.LOWER_ARM, LA), (Part.SHOULDER, RA), (Part.SENSORS, HD)]
    hurt = sheet(*hits, (Part.HAND, LA), heat=9)
    assert firing(hurt, LA) == Firer(4, Gait.WALKED, heat=9, sensor_hits=1, arm_actuators=2)
    assert firing(hurt, RA) == Firer(4, Gait.WALKED, heat=9, sensor_hits=1, shoulder_hit=True)
    assert firing(sheet(without=[Part.LOWER_ARM], prone=True), LA) == Firer(4, Gait.WALKED, True)


@pytest.mark.parametrize(
    ("record", "location", "code"),
    [
        (sheet(shut_down=True), LA, "cannot_attack"),
        (sheet(conscious=False), LA, "cannot_attack"),
        (sheet((Part.WEAPON, LA)), LA, "weapon_destroyed"),
        (sheet(prone=True, lost=[RA]), LA, "prone"),
        (sheet(prone=True), LL, "prone"),
    ],
)
def test_a_sheet_can_rule_a_weapon_out(record, location, code):
    assert refusal(firing, record, location) == code
