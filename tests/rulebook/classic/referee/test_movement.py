"""Movement, piloting rolls and falls."""

import pytest

from rulebook.classic.blows import Blow
from rulebook.classic.measures import Gait, Ground
from rulebook.classic.referee.state import Phase
from rulebook.classic.referee.steps import (
    Correct,
    Critical,
    EndPhase,
    Fall,
    Harm,
    Move,
    PilotingRoll,
    StandUp,
)
from tests.rulebook.classic.referee.bench import (
    AT,
    CT,
    FALL,
    HD,
    LA,
    LASER,
    LL,
    RA,
    RL,
    RT,
    Bench,
    blow,
    refused,
    volley,
)


@pytest.fixture
def b():
    return Bench(Phase.MOVEMENT)


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (Move(1, Gait.WALKED, 5), "can walk 4 hexes at most"),
        (Move(1, Gait.RAN, 6, drop_prone=True), "can run 5 hexes at most"),
        (Move(1, Gait.STATIONARY, 1), "walked or ran"),
        (Move(1, Gait.WALKED, 1.5), "counted whole"),
        (Move(1, Gait.BOOSTED, 1), "No mech has boosted"),
        (Move(1, Gait.WALKED, 1, (Ground.RUBBLE,) * 2), "that much ground"),
        (StandUp(1), "not prone"),
        (volley(LASER, target_moved=3), "Say whether Bob"),
    ],
)
def test_an_impossible_move_is_refused(b, step, why):
    with refused(why):
        b.play(step)


def test_each_hex_of_rubble_or_water_takes_a_roll_and_water_halves_a_fall(b):
    entered = (Ground.RUBBLE, Ground.WATER_1, Ground.WATER_2)
    b.play(Move(1, Gait.WALKED, 3, entered), 5, 3, *FALL)
    assert (b.ann.sheet.prone, b.ann.depth, b.ann.sheet.damage.points) == (True, 1, 2)


def test_a_mech_stays_in_the_water_until_it_moves(b):
    b.play(Move(1, Gait.WALKED, 1, (Ground.WATER_1,)), 4)
    b.play(EndPhase(whole_turn=True))
    b.go_to(Phase.MOVEMENT)
    assert b.ann.depth == 1
    b.play(Move(1, Gait.WALKED, 1))
    assert b.ann.depth == 0


def test_running_with_a_damaged_gyro_takes_one_roll(b):
    b.mark(1, CT, 4)
    b.play(Move(1, Gait.WALKED, 4))
    assert "needs 8" in b.play(Move(1, Gait.RAN, 5), 8)
    b.play(Move(1, Gait.RAN, 6))


def test_a_damaged_jump_told_with_an_attack_is_rolled_for_when_the_phase_ends(b):
    b.mark(1, LL, 4)
    b.play(volley(LASER, gait=Gait.JUMPED, moved=4), 2)
    assert b.needs(EndPhase()) == [6]


def test_later_damage_does_not_shorten_a_move_that_is_told_late():
    b = Bench()
    b.play(Critical(1, LL, 1))
    b.play(EndPhase(), 7)
    b.play(blow(Blow.PUNCH, LA, gait=Gait.RAN, moved=6), 2)
    assert b.needs(EndPhase()) == []


def test_dropping_prone_is_harmless_and_standing_costs_points_and_heat(b):
    b.play(Move(1, Gait.WALKED, 1, drop_prone=True))
    b.play(EndPhase(whole_turn=True))
    b.go_to(Phase.MOVEMENT)
    with refused("must stand up first"):
        b.play(Move(1, Gait.WALKED, 1))
    b.play(StandUp(1), 4, *FALL)
    b.play(StandUp(1), 5)
    for gait, why in ((Gait.RAN, "2 hexes at most"), (Gait.JUMPED, "cannot jump")):
        with refused(why):
            b.play(Move(1, gait, 3))
    assert "walked +1, attempts to stand +2" in b.play(EndPhase(whole_turn=True))


def test_a_lost_leg_is_a_fall_and_then_one_try_a_turn_counted_as_running(b):
    b.play(Harm(1, 11, LL), 12, *FALL)
    assert b.needs(StandUp(1)) == [10]
    b.play(StandUp(1), 9, *FALL)
    assert b.ann.gait is Gait.RAN
    assert "one try a turn" in b.needs(StandUp(1))


def test_a_destroyed_gyro_is_a_fall_for_good_but_the_mech_may_fire(b):
    b.play(Critical(1, CT, 4), 8)
    assert "land unhurt needs 11" in b.play(Critical(1, CT, 5), *FALL)
    assert "gyro is destroyed" in b.needs(StandUp(1))
    assert b.needs(volley(LASER)) == [6]


def test_each_cause_takes_a_roll_with_all_of_the_phases_modifiers():
    b = Bench()
    for step in (Harm(2, 10, LA), Harm(2, 10, RA), Critical(2, CT, 4), Critical(2, LL, 2)):
        b.play(step)
    assert b.needs(EndPhase()) == [5 + 1 + 3 + 1] * 3
    b.play(EndPhase(), 10, 9, *FALL)
    assert b.bob.sheet.prone


def test_a_prone_mech_makes_no_piloting_roll():
    b = Bench()
    b.play(Correct(2, prone=True))
    b.play(Critical(2, CT, 4))
    assert b.needs(EndPhase()) == []
    assert "is prone" in b.needs(PilotingRoll(2))


def test_an_unconscious_pilot_falls_and_is_hurt_without_a_roll(b):
    b.play(Correct(1, conscious=False))
    b.play(PilotingRoll(1), (1,), AT[CT])
    assert (b.ann.sheet.prone, b.ann.sheet.pilot_hits) == (True, 1)


def test_a_fall_is_located_in_fives_on_the_side_that_the_facing_gives(b):
    story = b.play(Fall(1, levels=2), (2,), 7, 7, 4, 5, 3)
    assert "faces 1 hexside right" in story
    assert b.ann.sheet.damage.armour == {RT: 10, RA: 5}
    assert b.ann.sheet.pilot_hits == 1


def test_a_pilot_knocked_out_by_the_fall_cannot_land_unhurt(b):
    b.play(Fall(1), (1,), AT[HD], 2)
    assert b.ann.sheet.pilot_hits == 2


def test_a_move_cut_short_by_a_fall_is_given_again_without_a_second_fall(b):
    entered = (Ground.RUBBLE,)
    assert "give the move again" in b.play(Move(1, Gait.WALKED, 4, entered), 4, *FALL)
    b.play(Move(1, Gait.WALKED, 1, entered))
    assert (b.ann.turn.distance, b.ann.sheet.damage.points) == (1, 5)


def test_standing_up_at_a_run_with_a_damaged_hip_takes_the_roll_for_running(b):
    b.mark(1, LL, 1)
    b.play(Correct(1, prone=True, heat=5))
    assert "ran with a damaged hip or gyro) needs 7" in b.play(StandUp(1), 7, 7)
    b.play(Move(1, Gait.RAN, 0))


def test_standing_up_on_one_leg_takes_one_roll_even_with_a_damaged_hip(b):
    b.mark(1, RL, 1)
    b.play(Correct(1, LL, structure=0, prone=True))
    b.play(StandUp(1), 12)
    assert not b.ann.sheet.prone


@pytest.mark.parametrize("wrong", [{"prone": True}, {"heat": 10}, {"shut_down": True}])
def test_a_correction_counts_for_a_move_that_is_told_late(b, wrong):
    b.play(Correct(1, **wrong))
    b.play(EndPhase())
    b.play(Correct(1, prone=False, heat=0, shut_down=False))
    assert b.needs(volley(LASER, gait=Gait.WALKED, moved=4)) == [5]


def test_a_correction_of_something_else_does_not_shorten_a_move_that_is_told_late():
    b = Bench()
    b.play(Critical(1, LL, 1))
    b.play(EndPhase(), 7)
    b.play(Correct(1, LA, armour=1))
    assert b.needs(blow(Blow.PUNCH, LA, gait=Gait.RAN, moved=6)) == [7]
