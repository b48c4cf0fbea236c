"""The arithmetic of one attack on one target, before any die is rolled."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from rulebook.dials import Equipment, WeaponKind
from rulebook.duel.arena import BASE_RADIUS
from rulebook.duel.chart import EQUIPMENT_FROM_COST, SHOTS, TO_HIT_SKILLS, Action
from rulebook.duel.equipment import ARMOUR, ATTACK_EQUIPMENT, OPTIONAL_EQUIPMENT
from rulebook.duel.geometry import Point, distance_to_line
from rulebook.duel.mech import Mech, Slot
from rulebook.duel.state import Duel
from rulebook.skills import Skill

FLAMER_HEAT = 2
LOW_DAMAGE_DIE = 3  # a Hand-to-Hand Weapon die of this or less may be re-rolled
_DAMAGE_SKILLS = {
    WeaponKind.ENERGY: Skill.ENERGY_DAMAGE,
    WeaponKind.BALLISTIC: Skill.BALLISTIC_DAMAGE,
}
_REROLL_SKILLS = {
    WeaponKind.ENERGY: Skill.REROLL_ENERGY,
    WeaponKind.BALLISTIC: Skill.REROLL_BALLISTIC,
}

Modifiers = list[tuple[str, int]]


class Angle(NamedTuple):
    """What depends on where the attacker stands."""

    from_behind: bool = False
    through_cover: bool = False


@dataclass(slots=True)
class Attack:
    target: Mech
    action: Action
    slot: Slot
    kind: WeaponKind  # MELEE for any close attack
    equipment: list[Equipment]  # what is helping it
    to_hit: Modifiers  # the attack value first
    defense: Modifiers  # the defense value first
    needed: int  # on 3d6
    dial_damage: int
    bonuses: Modifiers
    least_damage: int
    armour: Modifiers
    agile: bool
    decoyed: bool
    awed: bool

    def damage(self, die: int | None = None, extra: int = 0) -> int:
        """`die` is a Hand-to-Hand Weapon's; `extra` is from three sixes and Blaze."""
        if Equipment.FLAMERS in self.equipment:
            return 0
        clicks = max((die or self.dial_damage) + total(self.bonuses), self.least_damage)
        if Equipment.STREAK_MISSILES in self.equipment and clicks > 1:
            clicks -= 1
        clicks += extra
        if self.agile:
            clicks = min(clicks, 1)
        return max(0, clicks + total(self.armour))


def total(modifiers: Modifiers) -> int:
    value = 0
    for _, amount in modifiers:
        value += amount
    return value


def angle_on(duel: Duel, start: Point, target: Mech) -> Angle:
    return Angle(target.has_back_to(start), duel.ground.hindering.crossed(start, target.at))


def base_in_the_way(duel: Duel, seat: int, start: Point, target: Mech) -> Mech | None:
    for other in duel.in_play:
        if other.seat not in (seat, target.seat) and (
            distance_to_line(other.at, start, target.at) < BASE_RADIUS
        ):
            return other
    return None


def attack_kind(attacker: Mech, action: Action, slot: Slot) -> WeaponKind:
    weapon = attacker.weapon(slot)
    return weapon.kind if weapon and action in SHOTS else WeaponKind.MELEE


def takes_equipment(duel: Duel, action: Action) -> bool:
    return duel.rules.chart[action].cost >= EQUIPMENT_FROM_COST


def reroll_for(attacker: Mech, kind: WeaponKind) -> Skill | None:
    """The re-roll that a miss would spend: the narrow one before the general."""
    for skill in (_REROLL_SKILLS.get(kind), Skill.REROLL):
        if skill and attacker.uses_left(skill):
            return skill
    return None


def size_up(
    duel: Duel,
    attacker: Mech,
    target: Mech,
    action: Action,
    slot: Slot,
    angle: Angle,
    using: Collection[Equipment] = (),
    aimed: bool = False,
    beacon: bool = False,
    second_pulse: bool = False,
) -> Attack:
    """Takes it as given that the attack is legal."""
    row, aim = duel.rules.chart[action], duel.rules.chart[Action.AIM]
    kind = attack_kind(attacker, action, slot)
    ranged = kind is not WeaponKind.MELEE
    equipment = _helping(attacker, kind, using) if takes_equipment(duel, action) else []

    to_hit = [("attack", attacker.shown.attack)]
    bonuses: Modifiers = []
    _add(to_hit, action.label, row.to_hit)
    _add(bonuses, "heat", attacker.heat_modifier(slot))
    _add(bonuses, action.label, row.damage)
    if aimed:
        _add(to_hit, "Aim", aim.to_hit)
        _add(bonuses, "Aim", aim.damage)
    if attacker.skills:
        if action in TO_HIT_SKILLS:
            _add(to_hit, "skill", attacker.skill(TO_HIT_SKILLS[action]))
        if ranged:
            _add(bonuses, "skill", attacker.skill(_DAMAGE_SKILLS[kind]))
        _add(bonuses, "Deadeye", attacker.skill(Skill.DEADEYE))
    if angle.from_behind:
        to_hit.append(("rear arc", 2))
    if target.prone:
        to_hit.append(("prone target", 2))
    if Equipment.HOMING_BEACON in equipment:
        to_hit.append(("Homing Beacon", 2))
    if Equipment.BRAWLING in equipment:
        bonuses.append(("Brawling", 1))
    if Equipment.ALPHA_STRIKE in equipment:
        bonuses.append(("Alpha Strike", attacker.most_heat - attacker.heat))

    defense = [("defense", target.shown.defense)]
    _add(defense, "skill", target.skill(Skill.DEFENSE))
    if ranged:
        guided = Equipment.STREAK_MISSILES in equipment or (beacon and kind is WeaponKind.BALLISTIC)
        defense += cover_of(duel, target, angle, guided)
    if second_pulse:
        defense.append(("second Pulse shot", 2))

    return Attack(
        target,
        action,
        slot,
        kind,
        equipment,
        to_hit,
        defense,
        needed=total(defense) - total(to_hit),
        dial_damage=attacker.damage_shown(slot),
        bonuses=bonuses,
        least_damage=row.least_damage,
        armour=[] if Equipment.ARMOR_PIERCING in equipment else _armour(target, kind),
        agile=not ranged and Equipment.AGILITY in target.equipment,
        decoyed=ranged and Equipment.DECOY in target.equipment,
        awed=Skill.AWE in target.skills and attacker.seat not in target.has_awed,
    )


def _add(modifiers: Modifiers, label: str, amount: int) -> None:
    if amount:
        modifiers.append((label, amount))


def _helping(attacker: Mech, kind: WeaponKind, using: Collection[Equipment]) -> list[Equipment]:
    return [
        item
        for item in sorted(attacker.equipment)
        if item is Equipment.IMPROVED_TARGETING
        or (
            ATTACK_EQUIPMENT.get(item) is kind and (item in using or item not in OPTIONAL_EQUIPMENT)
        )
    ]


def cover_of(duel: Duel, target: Mech, angle: Angle, guided: bool) -> Modifiers:
    cover = []
    if not guided:
        if angle.through_cover:
            cover.append(("hindering terrain", 1))
        if duel.ground.deep.holds(target.at):
            cover.append(("deep water", 2))
    if Equipment.EVADE in target.equipment:
        cover.append(("Evade", 2))
    if Equipment.CAMOUFLAGE in target.equipment and duel.ground.hindering.holds(target.at):
        cover.append(("Camouflage", 2))
    return cover


def _armour(target: Mech, kind: WeaponKind) -> Modifiers:
    return [
        (item.value, -stops)
        for item, (stops, kinds) in ARMOUR.items()
        if item in target.equipment and kind in kinds
    ]
