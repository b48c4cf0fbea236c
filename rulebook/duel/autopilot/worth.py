"""What a hit, a knock-down or a step of heat is worth."""

from functools import cache

from rulebook.dials import Equipment, HeatEffect
from rulebook.duel.attacks import FLAMER_HEAT, Attack
from rulebook.duel.chart import KNOCK_DOWNS, RECOIL
from rulebook.duel.equipment import HAZARDS
from rulebook.duel.harm import explosion_damage, piloting_skill
from rulebook.duel.legality import gun_fault
from rulebook.duel.mech import SLOTS, Mech, Slot
from rulebook.duel.odds import FACES, fall_chance, hit_chances
from rulebook.duel.state import Duel

KILL = 1.5  # on top of the clicks: a bounty, and one gun fewer
OWN_WRECK = 8.0
SHUTDOWN = 3.0
WARMTH = 0.12  # a step of heat that does nothing yet
SPENT_AWE = 1.0


@cache
def odds(needed: int, targeting: bool = False, decoyed: bool = False) -> float:
    return float(sum(hit_chances(needed, needed, targeting, False, decoyed)))


@cache
def _falls(needed: int) -> float:
    return float(fall_chance(needed))


def hit_odds(attack: Attack) -> float:
    return odds(attack.needed, Equipment.IMPROVED_TARGETING in attack.equipment, attack.decoyed)


def firepower(mech: Mech) -> int:
    """The most damage that it shows on a weapon that it could use; 0 if it cannot fight."""
    if Equipment.SALVAGE in mech.equipment:
        return 0
    usable = [slot for slot in SLOTS if slot is mech.close_slot or mech.weapon(slot)]
    return max(mech.damage_shown(slot) for slot in usable)


def _floored(mech: Mech) -> float:
    """What being knocked down costs a mech."""
    return 0.0 if mech.prone else 0.2 + 0.12 * firepower(mech)


def attack_worth(duel: Duel, attack: Attack) -> tuple[float, float]:
    """The expected worth of an attack, and its chance of ending the target."""
    target, hit = attack.target, hit_odds(attack)
    if attack.awed:  # best spent on the cheapest attack there is
        return SPENT_AWE / duel.rules.chart[attack.action].cost, 0.0
    left = target.clicks - target.damage
    dice = FACES if Equipment.HAND_TO_HAND_WEAPON in attack.equipment else (None,)
    worth = kills = 0.0
    for die in dice:
        clicks = attack.damage(die)
        if clicks >= left:
            worth += left + KILL
            kills += 1
        elif attack.action in KNOCK_DOWNS:
            worth += clicks + _floored(target) * (1 if clicks else _novelty(duel))
        elif clicks:
            worth += clicks + _floored(target) * _falls(piloting_skill(target, duel.rules) + clicks)
    if Equipment.FLAMERS in attack.equipment:
        hotter = min(target.heat + FLAMER_HEAT, target.most_heat)
        worth += _novelty(duel) * (heat_cost(target, hotter) - heat_cost(target, target.heat))
    wounded = 1 + 0.25 * target.damage / target.clicks
    return hit * wounded * worth / len(dice), hit * kills / len(dice)


def _novelty(duel: Duel) -> float:
    """Tricks that do no damage lose their charm when nobody is being hurt."""
    return 1.0 if duel.turn - (duel.last_blood or 1) <= 2 else 0.1


def recoil_cost(duel: Duel, mech: Mech, attack: Attack) -> float:
    hit = 0.0 if attack.awed else hit_odds(attack)
    cost = 0.0
    for clicks, chance in zip(RECOIL.get(attack.action, (0, 0)), (hit, 1 - hit), strict=True):
        if mech.damage + clicks >= mech.clicks:
            cost += chance * OWN_WRECK
        elif clicks:
            falls = _falls(piloting_skill(mech, duel.rules) + clicks)
            cost += chance * (0.7 * clicks + falls * _floored(mech))
    return cost


def heat_cost(mech: Mech, heat: int, rolls: bool = False) -> float:
    """Of ending an activation at this heat. `rolls` is whether its hazards are rolled for."""
    if heat >= mech.most_heat:
        return SHUTDOWN + WARMTH * heat
    step = mech.figures.heat_dial[heat]
    cost = WARMTH * heat * (1 + heat / mech.most_heat) - 0.25 * min(
        step.primary + step.secondary, 0
    )
    for effect in HeatEffect if step.effects else ():
        if effect not in step.effects:
            continue
        hazard = HAZARDS.get(effect)
        if hazard is None:
            cost += 0.1 if effect is HeatEffect.NO_RUNNING else 0.4
        elif rolls:
            clicks = explosion_damage(mech, hazard)
            harm = OWN_WRECK if mech.damage + clicks >= mech.clicks else 1.1 * clicks
            stops = hazard.shuts_down or heat + hazard.heat >= mech.most_heat
            harm += SHUTDOWN if stops else 0.4 * hazard.heat
            cost += harm * hazard.strikes_on / 6
    return cost


def guns_of(mech: Mech) -> list[tuple[Slot, int, int]]:
    """The slot, least range and greatest range of each weapon that could fire now."""
    return [
        (slot, *mech.ranges(weapon))
        for slot in SLOTS
        if (weapon := mech.weapon(slot)) and not gun_fault(mech, slot)
    ]
