"""Piloting rolls and falls on both sheets. Pairs are hexes, then inches."""

import pytest

from rulebook.classic.equipment import Part
from rulebook.classic.falls import FACINGS, fall_damage, pilot_roll
from rulebook.classic.measures import HEXES, INCHES, Gait
from rulebook.classic.piloting import (
    Cause,
    Footing,
    calls_for_roll,
    cause_of_moving,
    consciousness_roll,
    piloting_roll,
)
from tests.rulebook.classic.sheets import CT, LL, RL, sheet

FALLS, NO_ROLL = "falls", "no roll"
HIP, FOOT, GYRO = (Part.HIP, LL), (Part.FOOT, LL), (Part.GYRO, CT)
SOUND = Footing()


def added(number):
    return FALLS if number.doomed else number.total - 5


def on_both(footing, *causes, damage=0):
    return tuple(
        added(piloting_roll(measure, 5, footing, causes, damage=damage))
        if all(calls_for_roll(measure, cause) for cause in causes)
        else NO_ROLL
        for measure in (HEXES, INCHES)
    )


def pilot(footing, *causes, levels=0):
    return tuple(
        added(pilot_roll(measure, piloting_roll(measure, 5, footing, causes), footing, levels))
        for measure in (HEXES, INCHES)
    )


@pytest.mark.parametrize(
    ("cause", "record", "expected"),
    [
        (Cause.DAMAGE, sheet(), (1, 1)),
        (Cause.SHUTDOWN, sheet(shut_down=True), (3, 3)),
        (Cause.ACTUATOR_HIT, sheet(FOOT), (1, 1)),
        (Cause.HIP_HIT, sheet(HIP), (2, 2)),
        (Cause.GYRO_HIT, sheet(GYRO), (3, 3)),
        (Cause.GYRO_DESTROYED, sheet(GYRO, GYRO), (FALLS, FALLS)),
        (Cause.LEG_DESTROYED, sheet(lost=[LL]), (FALLS, FALLS)),
        (Cause.WAS_KICKED, sheet(), (0, 0)),
        (Cause.WAS_PUSHED, sheet(), (0, 0)),
        (Cause.WAS_CHARGED, sheet(), (2, 2)),
        (Cause.MISSED_KICK, sheet(), (0, 0)),
        (Cause.KICKED, sheet(), (NO_ROLL, 0)),
        (Cause.CHARGED, sheet(), (2, 2)),
        (Cause.MADE_DFA, sheet(), (4, 4)),
        (Cause.MISSED_DFA, sheet(), (FALLS, FALLS)),
        (Cause.WATER_1, sheet(), (-1, -1)),
        (Cause.WATER_2, sheet(), (0, 0)),
        (Cause.WATER_3, sheet(), (1, 1)),
        (Cause.STANDING, sheet(), (0, 0)),
        (Cause.RUBBLE, sheet(), (0, NO_ROLL)),
    ],
)
def test_each_cause_with_a_sheet_and_without(cause, record, expected):
    assert on_both(Footing.of(record), cause) == expected
    assert on_both(SOUND.after([cause]), cause) == expected


def test_only_inches_add_one_for_every_20_damage():
    found = [on_both(SOUND, damage=points) for points in (19, 20, 39, 40, 65)]
    assert found == [(0, 0), (1, 1), (1, 1), (1, 2), (1, 3)]


@pytest.mark.parametrize(
    ("record", "standing", "ran", "jumped"),
    [
        (sheet(), (0, 0), None, None),
        (sheet(FOOT), (1, 1), None, (1, 1)),
        (sheet((Part.UPPER_LEG, LL), (Part.LOWER_LEG, RL)), (2, 2), None, (2, 2)),
        (sheet(HIP), (2, 2), (2, 2), (2, 1)),
        (sheet(HIP, (Part.HIP, RL)), (4, 4), (4, 4), (4, 2)),
        (sheet(HIP, FOOT), (2, 2), (2, 2), (2, 2)),
        (sheet(HIP, (Part.FOOT, RL)), (3, 3), (3, 3), (3, 2)),
        (sheet(GYRO), (3, 3), (3, 3), (3, 3)),
        (sheet(lost=[LL]), (5, 5), None, (5, 5)),
        (sheet((Part.FOOT, RL), lost=[LL]), (6, 6), None, (6, 6)),
    ],
)
def test_existing_damage_when_standing_up_running_and_jumping(record, standing, ran, jumped):
    footing = Footing.of(record)

    def after(gait):
        cause = cause_of_moving(footing, gait)
        return cause and on_both(footing, cause)

    assert on_both(footing, Cause.STANDING) == standing
    assert [after(gait) for gait in Gait] == [None, None, ran, ran, jumped]


def test_a_hip_hides_only_the_hits_of_earlier_phases():
    record = sheet(HIP, FOOT)
    assert on_both(Footing.of(record, fresh=record.damage.struck), Cause.HIP_HIT) == (3, 3)


def test_each_roll_carries_all_the_modifiers_of_its_phase():
    causes = (Cause.DAMAGE, Cause.WAS_CHARGED, Cause.GYRO_HIT)
    assert on_both(Footing.of(sheet(GYRO)), *causes, damage=41) == (6, 7)


@pytest.mark.parametrize(
    "record",
    [sheet(shut_down=True), sheet(conscious=False), sheet(GYRO, GYRO), sheet(lost=[LL, RL])],
)
def test_some_mechs_fail_every_roll(record):
    assert on_both(Footing.of(record), Cause.WAS_KICKED) == (FALLS, FALLS)


def test_the_pilot_rolls_harder_the_higher_the_fall():
    assert [pilot(SOUND, levels=n) for n in range(4)] == [(0, 1), (0, 2), (1, 3), (2, 4)]


def test_the_pilots_roll_in_an_automatic_fall():
    assert pilot(Footing.of(sheet(GYRO, GYRO)), Cause.GYRO_DESTROYED) == (6, 6 + 1)
    assert pilot(Footing.of(sheet(lost=[LL])), Cause.LEG_DESTROYED) == (5, 5 + 1)
    assert pilot(Footing.of(sheet(lost=[LL, RL])), Cause.LEG_DESTROYED) == (10, 10 + 1)
    assert pilot(Footing(shut_down=True), Cause.SHUTDOWN) == (FALLS, FALLS)
    assert pilot(Footing(conscious=False)) == (FALLS, FALLS)


def test_facing_after_a_fall():
    assert FACINGS == {
        1: ("the same way", "front"),
        2: ("1 hexside right", "right"),
        3: ("2 hexsides right", "right"),
        4: ("the opposite way", "rear"),
        5: ("2 hexsides left", "left"),
        6: ("1 hexside left", "left"),
    }


def test_the_damage_of_a_fall():
    assert [fall_damage(50), fall_damage(55), fall_damage(55, 2)] == [5, 6, 18]
    assert [fall_damage(tons, in_water=True) for tons in (50, 60)] == [2, 3]


def test_consciousness():
    rolls = [consciousness_roll(hits) for hits in range(1, 7)]
    assert [roll.doomed or roll.total for roll in rolls] == [3, 5, 7, 10, 11, "The pilot is dead."]
