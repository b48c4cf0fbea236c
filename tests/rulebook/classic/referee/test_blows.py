"""Physical attacks."""

import pytest

from rulebook.classic.blows import Blow
from rulebook.classic.measures import INCHES, Gait, Woods
from rulebook.classic.referee.previews import preview
from rulebook.classic.referee.state import Phase
from rulebook.classic.referee.steps import Correct, EndPhase
from tests.rulebook.classic.referee.bench import (
    AT,
    CT,
    FALL,
    LA,
    LEG_LASER,
    LL,
    LT,
    PPC,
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
    return Bench(Phase.PHYSICAL)


def test_both_arms_punch_on_the_punch_table(b):
    b.play(blow(Blow.PUNCH), 5, (1,), 5, (4,))
    assert b.bob.sheet.damage.armour == {LA: 5, RT: 5}
    assert "once a turn" in b.needs(blow(Blow.PUNCH, LA))[0]


def test_a_mech_makes_one_kind_of_physical_attack(b):
    b.play(blow(Blow.PUNCH, LA), 2)
    assert b.needs(blow(Blow.PUNCH)) == [5]
    assert "has made its physical attack" in b.needs(blow(Blow.KICK))


def test_a_limb_that_fired_makes_no_physical_attack():
    b = Bench()
    b.play(volley(PPC, LEG_LASER, gait=Gait.WALKED, moved=2), 2, 2)
    b.play(EndPhase())
    assert [aim.label for aim in preview(b.fight, blow(Blow.PUNCH)).aims] == ["punch (left arm)"]
    assert b.needs(blow(Blow.KICK, LL)) == [4]
    for step in (blow(Blow.KICK, RL), *map(blow, (Blow.CLUB, Blow.PUSH, Blow.CHARGE))):
        with refused("fired"):
            b.play(step)


def test_a_kick_unsteadies_its_target_or_else_the_kicker(b):
    b.play(blow(Blow.KICK), 3, (1,))
    b.play(blow(Blow.KICK, seat=3), 2)
    assert b.bob.sheet.damage.armour == {RL: 10}
    b.play(EndPhase(), 5, 4, *FALL)
    assert [mech.sheet.prone for mech in b.fight.mechs] == [False, False, True]


def test_in_inches_a_kick_that_lands_unsteadies_the_kicker_too():
    b = Bench(Phase.PHYSICAL, measure=INCHES)
    b.play(blow(Blow.KICK), 3, (1,))
    assert b.needs(EndPhase()) == [5, 5]


@pytest.mark.parametrize("kind", [Blow.CLUB, Blow.HATCHET])
def test_a_club_or_hatchet_lands_whole_on_the_hit_table(b, kind):
    b.play(blow(kind), 4, AT[LT])
    assert b.bob.sheet.damage.armour == {LT: 10}


def test_a_push_moves_its_target_and_does_no_damage(b):
    assert "Move Bob 1 hex away." in b.play(blow(Blow.PUSH), 4)
    assert (b.bob.sheet.damage.points, b.needs(EndPhase())) == (0, [5])


def test_a_charge_hurts_and_unsteadies_both(b):
    b.play(blow(Blow.CHARGE, gait=Gait.RAN, moved=4), 7, AT[LA], AT[LA], AT[RA], AT[RA], AT[CT])
    assert (b.bob.sheet.damage.points, b.ann.sheet.damage.points) == (20, 5)
    assert b.needs(EndPhase()) == [7, 8, 8]
    assert (b.ann.last_damager, b.ann.damage_dealt) == (None, 20)


def test_death_from_above_lands_on_the_punch_table_and_the_attackers_legs(b):
    b.play(
        blow(Blow.DFA, gait=Gait.JUMPED, moved=2, woods=Woods.HEAVY),
        8,
        (1,),
        (2,),
        (3,),
        (1,),
        (6,),
    )
    assert b.bob.sheet.damage.armour == {LA: 5, LT: 5, CT: 5}
    assert b.ann.sheet.damage.armour == {RL: 5, LL: 5}
    assert b.needs(EndPhase()) == [9, 7]


def test_death_from_above_strikes_a_prone_mech_from_the_rear(b):
    b.play(Correct(2, prone=True))
    b.play(blow(Blow.DFA, gait=Gait.JUMPED, moved=2), 6, AT[CT], 7, AT[LA], AT[RA], (1,), (6,))
    assert b.bob.sheet.armour(CT, rear=True) == 0


def test_a_missed_death_from_above_is_a_fall_of_two_levels_on_the_rear(b):
    story = b.play(blow(Blow.DFA, gait=Gait.JUMPED, moved=2), 7, AT[CT], 7, AT[LA], AT[RA], 6)
    assert "falls 2 levels for 15 damage" in story
    assert b.ann.sheet.prone
    assert (b.ann.sheet.armour(CT, rear=True), b.ann.sheet.pilot_hits) == (0, 0)


def test_levels_change_what_reaches_and_where_it_lands(b):
    assert "cannot reach" in b.needs(blow(Blow.KICK, level=1))[0]
    b.play(blow(Blow.KICK, level=-1), 3, (3,))
    assert b.bob.sheet.damage.armour == {CT: 10}


def test_a_blow_is_made_with_its_own_limbs(b):
    assert "not made with those limbs" in b.needs(blow(Blow.KICK, LA))


def test_a_hatchet_is_refused_for_what_ails_its_own_arm():
    b = Bench()
    b.play(volley(PPC), 2)
    b.play(EndPhase())
    assert b.needs(blow(Blow.HATCHET)) == ["The right arm fired a weapon this turn."]
