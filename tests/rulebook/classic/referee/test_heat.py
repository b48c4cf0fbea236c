"""The heat phase."""

import pytest

from rulebook.classic.measures import Gait
from rulebook.classic.referee.state import Phase
from rulebook.classic.referee.steps import Correct, EndPhase, Harm, Heat, Leave
from tests.rulebook.classic.referee.bench import CT, HD, LASER, LL, LT, PPC, RT, Bench, volley


def at_heat(heat):
    """Ann will have that heat once her ten sinks have worked."""
    b = Bench(Phase.HEAT)
    b.play(Correct(1, heat=heat + 10))
    return b


def test_heat_adds_up_line_by_line():
    b = Bench()
    b.mark(1, CT, 1)
    b.mark(1, LL, 6)
    b.play(volley(LASER, PPC, gait=Gait.JUMPED, moved=1), 2, 2)
    story = b.play(EndPhase(whole_turn=True))
    assert "from 0 to 12: jumped +3, weapons +13, engine hits +5, heat sinks -9." in story


def test_outside_heat_is_capped_and_water_cools():
    b = Bench()
    b.play(Heat(1, 20))
    b.play(Correct(1, depth=1))
    b.play(EndPhase(whole_turn=True))
    assert b.ann.sheet.heat == 15 - 10 - 1


def test_a_shutdown_takes_a_piloting_roll_and_leaves_the_mech_immobile_until_it_restarts():
    b = at_heat(14)
    assert b.needs(EndPhase()) == [4]
    assert "needs 8" in b.play(EndPhase(), 3, 8)
    b.go_to(Phase.WEAPONS)
    assert b.needs(volley(LASER, seat=2, target=1)) == [0]
    assert "shut down" in b.needs(volley(LASER))[0]
    assert "Ann restarts." in b.play(EndPhase(whole_turn=True))


def test_a_hot_reactor_restarts_on_a_roll():
    b = at_heat(18)
    b.play(Correct(1, shut_down=True))
    b.play(EndPhase(), 6)
    assert not b.ann.sheet.shut_down


def test_thirty_shuts_down_without_a_roll():
    b = at_heat(30)
    b.play(EndPhase(), 8, 8)
    assert b.ann.sheet.shut_down


def test_heat_sets_off_the_bin_with_the_most_damage_a_shot():
    b = at_heat(19)
    b.play(Correct(1, LT, slot=3, shots=1))
    assert "LRM 10 ammo explodes for 10" in b.play(EndPhase(), 6, 3, 7, 12, 12)


def test_empty_bins_need_no_roll():
    b = at_heat(19)
    b.play(Correct(1, LT, slot=3, shots=0))
    b.play(Correct(1, RT, slot=2, shots=0))
    assert b.needs(EndPhase()) == [6]
    b.play(EndPhase(), 6)


@pytest.mark.parametrize(("heat", "depth", "dice"), [(15, 0, (4, 3)), (0, 2, (3,))])
def test_damaged_life_support_hurts_in_heat_or_under_water(heat, depth, dice):
    b = at_heat(heat)
    b.play(Correct(1, HD, slot=1, struck=True, depth=depth))
    b.play(EndPhase(), *dice)
    assert b.ann.sheet.pilot_hits == 1


def test_waking_rolls_start_the_turn_after():
    b = Bench()
    b.play(Harm(1, 1, HD), 2)
    b.play(EndPhase(whole_turn=True))
    b.go_to(Phase.HEAT)
    assert not b.ann.sheet.conscious
    assert "Ann wakes." in b.play(EndPhase(), 3)


def test_a_roll_with_one_line_does_not_run_its_figures_together():
    assert "shutdown needs 4 (heat 14)." in at_heat(14).play(EndPhase(), 4)


def test_heat_is_counted_once_when_a_correction_reopens_a_decided_match():
    b = at_heat(19)
    b.play(Correct(2, heat=15))
    b.play(Leave(3))
    b.play(EndPhase(), 6, 3)
    assert b.fight.is_decided
    b.play(Correct(1, CT, structure=5, pilot_hits=0))
    assert b.needs(EndPhase()) == []
    b.play(EndPhase())
    assert (b.fight.turn, b.bob.sheet.heat) == (3, 5)
