"""Each skill that acts in a classic match."""

import pytest

from rulebook.classic.blows import Blow
from rulebook.classic.measures import INCHES, Gait
from rulebook.classic.referee.previews import preview
from rulebook.classic.referee.state import Phase
from rulebook.classic.referee.steps import (
    Correct,
    Critical,
    EndPhase,
    Move,
    PilotingRoll,
    StandUp,
    Strike,
    WildCard,
)
from rulebook.skills import Skill
from tests.rulebook.classic.referee.bench import (
    AT,
    CT,
    FLAMER,
    HD,
    LA,
    LASER,
    LL,
    LRM,
    LT,
    PPC,
    RA,
    RL,
    SRM,
    Bench,
    blow,
    refused,
    volley,
)

RUN, JUMP = {"gait": Gait.RAN, "moved": 2}, {"gait": Gait.JUMPED, "moved": 2}


@pytest.mark.parametrize(
    ("skill", "helped", "not_helped"),
    [
        (Skill.HIT_FIRE, volley(LASER, gait=Gait.WALKED), volley(LASER, **RUN)),
        (Skill.HIT_QUICK_SHOT, volley(LASER, **JUMP), volley(LASER)),
        (Skill.MINIMUM_RANGE, volley(PPC), volley(PPC, distance=4)),
        (Skill.HIT_PUNCH, blow(Blow.PUNCH, LA), blow(Blow.KICK)),
        (Skill.HIT_STRIKE, blow(Blow.KICK), blow(Blow.PUNCH)),
        (Skill.HIT_STRIKE, blow(Blow.CLUB), blow(Blow.PUSH)),
        (Skill.HIT_CHARGE, blow(Blow.CHARGE, **RUN), blow(Blow.DFA, **JUMP)),
        (Skill.HIT_DFA, blow(Blow.DFA, **JUMP), blow(Blow.CHARGE, **RUN)),
        (Skill.HIT_BULL_RUSH, blow(Blow.PUSH), blow(Blow.CHARGE, **RUN)),
        (Skill.PILOTING, PilotingRoll(1), volley(LASER)),
        (Skill.PILOTING, blow(Blow.KICK), PilotingRoll(2)),
    ],
)
def test_a_skill_lowers_its_own_target_number_by_one(skill, helped, not_helped):
    def gain(step):
        phase = Phase.PHYSICAL if isinstance(step, Strike) else Phase.WEAPONS
        return Bench(phase).needs(step)[0] - Bench(phase, ann=[skill]).needs(step)[0]

    assert (gain(helped), gain(not_helped)) == (1, 0)


def test_defense_raises_every_attackers_number_and_copies_add_up():
    b = Bench(bob=[Skill.DEFENSE] * 2)
    assert b.needs(volley(LASER)) == [6]
    b.play(EndPhase())
    assert b.needs(blow(Blow.KICK)) == [5]


def test_range_lengthens_every_bracket():
    b = Bench(ann=[Skill.RANGE])
    assert [b.needs(volley(LASER, distance=far))[0] for far in (4, 7, 10)] == [4, 6, 8]


def test_movement_and_the_extra_initiative_die():
    b = Bench(Phase.INITIATIVE, ann=[Skill.MOVEMENT, Skill.EXTRA_INITIATIVE])
    assert b.fight.summary.pools == {1: 4, 2: 3, 3: 3}
    assert b.ann.movement_points == (5, 8, 4)


def test_damage_skills_add_to_the_first_hit_of_their_kind_each_turn():
    b = Bench(ann=[Skill.ENERGY_DAMAGE, Skill.BALLISTIC_DAMAGE])
    b.play(volley(PPC, LASER, SRM), 2, 8, AT[LA], 8, 8, AT[LL], AT[RL])
    b.play(volley(FLAMER), 8, AT[RA])
    assert b.bob.sheet.damage.armour == {LA: 6, LL: 3, RL: 2, RA: 2}


def test_deadeye_adds_to_each_first_group():
    b = Bench(ann=[Skill.DEADEYE])
    b.play(volley(FLAMER, SRM), 8, AT[LA], 8, 8, AT[LL], AT[RL])
    b.play(EndPhase())
    b.play(blow(Blow.PUNCH, LA), 8, (3,))
    assert b.bob.sheet.damage.armour == {LA: 3, LL: 3, RL: 2, CT: 6}


def test_a_push_or_a_charge_moves_its_target_further():
    pusher = Bench(Phase.PHYSICAL, ann=[Skill.PUSH_INCH])
    assert "2 hexes away" in pusher.play(blow(Blow.PUSH), 8)
    thrower = Bench(Phase.PHYSICAL, ann=[Skill.THROW_INCH])
    assert "2 hexes away" in thrower.play(blow(Blow.CHARGE, **RUN), 8, 7, 7, 7)


def test_running_gives_less_heat():
    b = Bench(Phase.MOVEMENT, ann=[Skill.COOL_SPRINT])
    b.play(Correct(1, heat=10))
    b.play(Move(1, Gait.RAN, 2))
    b.play(EndPhase(whole_turn=True))
    assert b.ann.sheet.heat == 1


def test_standing_up_is_free():
    b = Bench(Phase.MOVEMENT, ann=[Skill.FREE_STAND_UP])
    b.play(Correct(1, prone=True))
    b.play(StandUp(1), 5)
    assert b.play(Move(1, Gait.WALKED, 4)) == "Ann walked 4 hexes."


def test_a_reroll_goes_on_the_first_miss_that_it_fits_once_a_match():
    b = Bench(ann=[Skill.REROLL_BALLISTIC])
    b.play(volley(LASER, SRM, LRM, reroll=True), 2, 2, 3, 2)
    assert "no re-roll" in b.needs(volley(PPC, reroll=True))


def test_the_narrower_reroll_is_spent_first_and_one_to_a_volley():
    b = Bench(ann=[Skill.REROLL, Skill.REROLL_ENERGY])
    b.play(volley(LASER, PPC, reroll=True), 2, 8, AT[CT], 2)
    assert b.ann.in_hand == [Skill.REROLL]


def test_a_reroll_saves_a_piloting_roll_and_is_kept_if_not_needed():
    b = Bench(bob=[Skill.REROLL])
    b.play(PilotingRoll(2, reroll=True), 5)
    b.play(Critical(2, LL, 4))
    b.play(EndPhase(rerolls=(2,)), 5, 6)
    assert not b.bob.sheet.prone
    with refused("no re-roll left"):
        b.play(EndPhase(rerolls=(2,)))


def test_the_h2h_reroll_takes_a_location():
    b = Bench(Phase.PHYSICAL, ann=[Skill.REROLL_H2H])
    b.play(blow(Blow.PUNCH, hoping_for=(CT, HD)), 8, (1,), (2,), 8, (5,))
    assert (b.bob.sheet.damage.armour, b.ann.in_hand) == ({LT: 5, RA: 5}, [])


def test_blaze_adds_a_die_to_the_first_hit():
    b = Bench(ann=[Skill.BLAZE])
    b.play(volley(PPC, LASER, FLAMER, blaze=True), 2, 8, (4,), AT[CT], 8, AT[LA])
    assert b.bob.sheet.damage.armour == {CT: 9, LA: 2}
    assert "no Blaze" in b.needs(volley(SRM, blaze=True))


def test_awe_turns_aside_each_opponents_first_attack():
    b = Bench(bob=[Skill.AWE])
    assert [aim.chance > 0 for aim in preview(b.fight, volley(SRM, LASER)).aims] == [False, True]
    b.play(volley(SRM, LASER), 8, AT[CT])
    b.play(volley(LASER, seat=3))
    assert (b.bob.sheet.damage.points, b.ann.sheet.spent.total()) == (5, 1)


def test_the_wild_card_lends_a_skill_for_one_turn():
    b = Bench(ann=[Skill.WILD_CARD])
    with refused("cannot stand for Repair"):
        b.play(WildCard(1, Skill.REPAIR))
    b.play(WildCard(1, Skill.HIT_FIRE))
    assert b.needs(volley(LASER)) == [3]
    b.play(EndPhase(whole_turn=True))
    b.go_to(Phase.WEAPONS)
    assert b.needs(volley(LASER)) == [4]
    with refused("no Wild Card"):
        b.play(WildCard(1, Skill.HIT_FIRE))


def test_a_borrowed_reroll_is_spent_before_the_pilots_own():
    b = Bench(ann=[Skill.WILD_CARD, Skill.REROLL])
    b.play(WildCard(1, Skill.REROLL))
    b.play(volley(LASER, reroll=True), 2, 2)
    b.play(EndPhase(whole_turn=True))
    assert b.ann.in_hand == [Skill.REROLL]


def test_heroic_frees_a_limb_that_fired():
    b = Bench(ann=[Skill.HEROIC])
    b.play(volley(LASER), 2)
    b.play(EndPhase())
    assert b.needs(blow(Blow.PUNCH, LA)) == [5]


def test_a_boost_is_a_run_for_the_cooler_sprint():
    b = Bench(Phase.MOVEMENT, ann=[Skill.COOL_SPRINT], measure=INCHES)
    b.play(Move(1, Gait.BOOSTED, 7.5))
    b.play(Correct(1, heat=10))
    b.play(EndPhase(whole_turn=True))
    assert b.ann.sheet.heat == 10 + 2 - 1 - 10


def test_a_wild_card_lengthens_a_move_that_is_told_late():
    b = Bench(ann=[Skill.WILD_CARD])
    b.play(WildCard(1, Skill.MOVEMENT))
    assert b.needs(volley(LASER, gait=Gait.WALKED, moved=5)) == [5]


@pytest.mark.parametrize(
    ("skill", "why"), [(Skill.EXTRA_INITIATIVE, "already settled"), (Skill.HEROIC, "already has")]
)
def test_a_wild_card_is_not_spent_on_nothing(skill, why):
    with refused(why):
        Bench(ann=[Skill.WILD_CARD, Skill.HEROIC]).play(WildCard(1, skill))
