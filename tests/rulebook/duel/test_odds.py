from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rulebook.dials import Equipment
from rulebook.dice import TableDice
from rulebook.duel import Act, Action, chances, give
from rulebook.errors import OutOfDice
from rulebook.skills import Skill
from tests.rulebook.duel.table import EAST, TOUCHING, foe, me, odds, position


def every_outcome(set_up, act, faces=()):
    """The duel after each way that the dice could fall, with the chance of that way."""
    duel = set_up()
    duel.dice = TableDice(faces)
    try:
        give(duel, act)
    except OutOfDice:
        for face in range(1, 7):
            yield from every_outcome(set_up, act, (*faces, face))
    else:
        yield duel, Fraction(1, 6 ** len(faces))


def check_against_the_engine(set_up, act):
    outcomes = list(every_outcome(set_up, act))
    for shown in chances(set_up(), act):
        before = set_up().mech(shown.target)
        damage, floored, destroyed = Counter(), 0, 0
        for duel, chance in outcomes:
            after = duel.mechs[shown.target - 1]
            floored += chance * (after.prone and not before.prone)
            destroyed += chance * after.wrecked
            for event in duel.events:
                if event["type"] == "hit" and event["target"] == shown.target:
                    damage[event["clicks"]] += chance
        assert shown.damage == damage
        assert (shown.hit, shown.knock_down, shown.destroy) == (damage.total(), floored, destroyed)


def test_the_chances_of_a_shot_are_those_of_playing_out_every_roll():
    mechs = me(), foe(defense=24, damage=8)
    check_against_the_engine(lambda: position(*mechs), Act(1, Action.FIRE, 2))


def test_the_chances_of_a_blazing_sweep_with_improved_targeting_are_exact_for_each_target():
    mechs = (
        me(Equipment.IMPROVED_TARGETING, skills=[Skill.BLAZE]),
        foe(at=TOUCHING, defense=26, damage=6),
        foe(at=(7.48, 18), facing=EAST, defense=25),
    )
    check_against_the_engine(lambda: position(*mechs), Act(1, Action.SWEEP, blaze=True))


def test_the_chances_of_a_hand_to_hand_weapon_count_its_reroll():
    using = (Equipment.HAND_TO_HAND_WEAPON,)
    mechs = (
        me(*using, skills=[Skill.REROLL_H2H]),
        foe(Equipment.HEAVY_ARMOR, at=TOUCHING, defense=27),
    )
    act = Act(1, Action.TRIP, 2, using=using, reroll=True)
    check_against_the_engine(lambda: position(*mechs), act)


@pytest.mark.parametrize("needed", range(4, 19))
def test_the_chance_of_a_rerolled_shot_at_a_decoy_agrees_with_icepool(needed):
    roll = 3 @ icepool.d6
    first = roll.map(lambda total: roll if total < needed else total)
    final = first.map(lambda total: roll if needed <= total < 18 else total)
    duel = position(me(skills=[Skill.REROLL]), foe(Equipment.DECOY, defense=9 + needed))
    assert odds(duel, Action.FIRE, reroll=True).hit == final.probability(">=", needed)


def test_the_chance_to_knock_down_counts_the_targets_reroll():
    shot = odds(position(me(), foe(skills=[Skill.REROLL])), Action.FIRE)
    falls = {clicks: (2 @ icepool.d6).probability("<", 4 + clicks) for clicks in (3, 4)}
    assert shot.knock_down == (159 * falls[3] ** 2 + falls[4] ** 2) / 216


def test_asking_for_the_chances_rolls_nothing():
    duel = position(me(), foe())
    before = duel.to_data()
    assert chances(duel, Act(1, Action.AIM)) == []
    odds(duel, Action.CHARGE)
    assert duel.to_data() == before
