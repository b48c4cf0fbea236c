"""Exact chances, for a pilot who has not yet committed to an action."""

from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from rulebook.dials import Equipment
from rulebook.duel.attacks import LOW_DAMAGE_DIE, Attack, reroll_for
from rulebook.duel.chart import KNOCK_DOWNS
from rulebook.duel.combat import Roll, attacks_in
from rulebook.duel.harm import piloting_skill, rerolls_fall
from rulebook.duel.legality import clear
from rulebook.duel.mech import Mech
from rulebook.duel.orders import Act
from rulebook.duel.state import Duel
from rulebook.skills import Skill

FACES = range(1, 7)
_ROLLS = [Roll(dice) for dice in product(FACES, repeat=3)]
_NEVER = Fraction(0)


class Chances(NamedTuple):
    """For one target, and the action's first attack: Pulse and Rapid Strike may add a second."""

    target: int
    needed: int
    hit: Fraction
    knock_down: Fraction
    destroy: Fraction
    damage: dict[int, Fraction]  # the chance of a hit for each number of clicks


def chances(duel: Duel, act: Act) -> list[Chances]:
    """Raises RuleBroken if the action is illegal; is empty if it is no attack."""
    cleared = clear(duel, act)
    mech = duel.mech(act.seat)
    attacks = attacks_in(duel, mech, act, cleared)
    return [_chances_against(duel, mech, act, attacks, index) for index in range(len(attacks))]


@cache
def hit_chances(
    needed: int, easiest: int, targeting: bool, reroll: bool, decoyed: bool
) -> tuple[Fraction, Fraction]:
    """Of an ordinary hit, and of three sixes. Dice are re-rolled only if they miss `easiest`."""

    def tally(rolls: list[Roll], of: int) -> tuple[Fraction, Fraction, Fraction]:
        hits = sum(roll.hits(needed) and not roll.critical for roll in rolls)
        criticals = sum(roll.critical for roll in rolls)
        misses = sum(not roll.hits(easiest) for roll in rolls)
        return Fraction(hits, of), Fraction(criticals, of), Fraction(misses, of)

    plain_hit, plain_critical, miss = tally(_ROLLS, 216)
    hit, critical = plain_hit, plain_critical
    if targeting:
        missed = [roll for roll in _ROLLS if not roll.hits(easiest)]
        saved, _, miss = tally([roll.retargeted(die) for roll in missed for die in FACES], 216 * 6)
        hit += saved
    if reroll:
        hit, critical = hit + miss * plain_hit, critical + miss * plain_critical
    if decoyed:
        hit, critical = hit * plain_hit, critical + hit * plain_critical
    return hit, critical


@cache
def fall_chance(needed: int) -> Fraction:
    return Fraction(sum(a + b < needed for a in FACES for b in FACES), 36)


def _chances_against(
    duel: Duel, mech: Mech, act: Act, attacks: list[Attack], index: int
) -> Chances:
    attack, target = attacks[index], attacks[index].target
    damage = {} if attack.awed else _damage_chances(mech, act, attacks, index)
    left = target.clicks - target.damage
    knock_down = destroy = _NEVER
    for clicks, chance in damage.items():
        if clicks >= left:
            destroy += chance
        elif target.prone:
            continue
        elif attack.action in KNOCK_DOWNS:
            knock_down += chance
        elif clicks:
            needed = piloting_skill(target, duel.rules) + clicks
            again = fall_chance(needed) if rerolls_fall(target, needed) else 1
            knock_down += chance * fall_chance(needed) * again
    hit = sum(damage.values(), _NEVER)
    return Chances(target.seat, attack.needed, hit, knock_down, destroy, damage)


def _damage_chances(mech: Mech, act: Act, attacks: list[Attack], index: int) -> dict[int, Fraction]:
    attack = attacks[index]
    easiest = min(other.needed for other in attacks if not other.awed)
    targeting = Equipment.IMPROVED_TARGETING in attack.equipment
    reroll = act.reroll and reroll_for(mech, attack.kind) is not None
    hit, critical = hit_chances(attack.needed, easiest, targeting, reroll, attack.decoyed)

    # Blaze goes to the first target hit, so this one gets it only when those before it are missed.
    blazing, blazing_critical = (hit, critical) if act.blaze else (_NEVER, _NEVER)
    if act.blaze and (before := [other.needed for other in attacks[:index] if not other.awed]):
        both = max(min(before), attack.needed)
        blazing -= hit_chances(both, easiest, targeting, reroll, attack.decoyed)[0]
        blazing_critical = _NEVER
    extras = [(0, hit - blazing), (1, critical - blazing_critical)]
    extras += [(face, blazing / 6) for face in FACES]
    extras += [(face + 1, blazing_critical / 6) for face in FACES]

    damage: dict[int, Fraction] = {}
    for (die, die_chance), (extra, chance) in product(_damage_dice(mech, act, attack), extras):
        if chance:
            clicks = attack.damage(die, extra)
            damage[clicks] = damage.get(clicks, _NEVER) + die_chance * chance
    return dict(sorted(damage.items()))


def _damage_dice(mech: Mech, act: Act, attack: Attack) -> list[tuple[int | None, Fraction]]:
    if Equipment.HAND_TO_HAND_WEAPON not in attack.equipment:
        return [(None, Fraction(1))]
    low = LOW_DAMAGE_DIE if act.reroll and mech.uses_left(Skill.REROLL_H2H) else 0
    return [(face, Fraction(face > low, 6) + Fraction(low, 36)) for face in FACES]
