"""Special equipment and heat effects, as tables."""

from typing import Final, NamedTuple

from rulebook.dials import Equipment, HeatEffect, WeaponKind

NO_EFFECT: Final = "Does nothing in a duel."

EQUIPMENT_EFFECTS: Final[dict[Equipment, str]] = {
    Equipment.ARMOR_PIERCING: "Ballistic fire goes straight through armour.",
    Equipment.STREAK_MISSILES: "Ballistic fire may arc over terrain and mechs, at 1 less damage.",
    Equipment.HOMING_BEACON: "Ballistic fire is at +2, and a hit lets later shots ignore terrain.",
    Equipment.PULSE: "An energy hit may be followed by a harder second shot, for 1 heat.",
    Equipment.ALPHA_STRIKE: "May pour all its spare heat into one energy shot, then shuts down.",
    Equipment.FLAMERS: "A close hit may give the target 2 heat instead of damage.",
    Equipment.GRAPPLE: "An enemy held alone needs a 5 or 6 to break away.",
    Equipment.HAND_TO_HAND_WEAPON: "A close hit may roll a die for its damage.",
    Equipment.FULL_STRIKE: "One Strike may swing at every enemy touching its front.",
    Equipment.RAPID_STRIKE: "A close hit may be followed by a second blow, for 1 heat.",
    Equipment.BRAWLING: "Close attacks do 1 more damage.",
    Equipment.AGILITY: "No close attack does it more than 1 damage.",
    Equipment.HEAVY_ARMOR: "Every attack does it 1 less damage.",
    Equipment.HARDENED_ARMOR: "Every attack does it 2 less damage.",
    Equipment.REACTIVE_ARMOR: "Ballistic shots do it 2 less damage.",
    Equipment.REFLECTIVE_ARMOR: "Energy shots do it 2 less damage.",
    Equipment.DECOY: "A shot has to hit it twice over, unless it rolls three sixes.",
    Equipment.JUMP_JETS: "Leaps terrain and mechs, can drop on an enemy, and breaks away on a 2.",
    Equipment.EVADE: "+2 defense against shots, runs 1 heat cooler, and breaks away on a 2.",
    Equipment.CAMOUFLAGE: "+2 defense against shots while it stands in hindering terrain.",
    Equipment.ELECTRONIC_CAMOUFLAGE: "Streak Missiles cannot lock on to it.",
    Equipment.INFILTRATE: "May set up as far as its speed from its starting place.",
    Equipment.IMPROVED_TARGETING: "After a miss, rolls the lowest attack die again.",
    Equipment.COMMAND: "Rolls a die each activation, and gains an action on a 6.",
    Equipment.REPAIR: "One Jury Rig each activation costs only 1 action.",
    Equipment.SALVAGE: "Too broken to attack; the pilot may eject.",
    Equipment.ANTI_PERSONNEL: NO_EFFECT,
    Equipment.POINT_DEFENSE_SYSTEM: NO_EFFECT,
    Equipment.BYPASS: NO_EFFECT,
    Equipment.TSEMP: NO_EFFECT,
}

# The attack that each piece helps. MELEE stands for any close attack.
ATTACK_EQUIPMENT: Final = {
    Equipment.ARMOR_PIERCING: WeaponKind.BALLISTIC,
    Equipment.STREAK_MISSILES: WeaponKind.BALLISTIC,
    Equipment.HOMING_BEACON: WeaponKind.BALLISTIC,
    Equipment.PULSE: WeaponKind.ENERGY,
    Equipment.ALPHA_STRIKE: WeaponKind.ENERGY,
    Equipment.FLAMERS: WeaponKind.MELEE,
    Equipment.HAND_TO_HAND_WEAPON: WeaponKind.MELEE,
    Equipment.FULL_STRIKE: WeaponKind.MELEE,
    Equipment.RAPID_STRIKE: WeaponKind.MELEE,
    Equipment.BRAWLING: WeaponKind.MELEE,
}

# These have a price, so they work only when the order names them. The rest work unasked.
OPTIONAL_EQUIPMENT: Final = (
    Equipment.STREAK_MISSILES,
    Equipment.PULSE,
    Equipment.ALPHA_STRIKE,
    Equipment.FLAMERS,
    Equipment.HAND_TO_HAND_WEAPON,
    Equipment.FULL_STRIKE,
    Equipment.RAPID_STRIKE,
    Equipment.JUMP_JETS,
)
SECOND_ATTACKS: Final = (Equipment.PULSE, Equipment.RAPID_STRIKE)

# The damage that each armour stops, and of which attacks.
ARMOUR: Final[dict[Equipment, tuple[int, tuple[WeaponKind, ...]]]] = {
    Equipment.HEAVY_ARMOR: (1, tuple(WeaponKind)),
    Equipment.HARDENED_ARMOR: (2, tuple(WeaponKind)),
    Equipment.REACTIVE_ARMOR: (2, (WeaponKind.BALLISTIC,)),
    Equipment.REFLECTIVE_ARMOR: (2, (WeaponKind.ENERGY,)),
}
WORKS_SHUT_DOWN: Final = frozenset([*ARMOUR, Equipment.SALVAGE])


class Hazard(NamedTuple):
    """A heat effect that is rolled for."""

    strikes_on: int  # this or less
    explosion: int | None = None  # added to the ballistic damage shown
    heat: int = 0
    shuts_down: bool = False


# In the order rolled.
HAZARDS: Final = {
    HeatEffect.AMMO_EXPLOSION: Hazard(2, explosion=-1),
    HeatEffect.CRITICAL_AMMO_EXPLOSION: Hazard(3, explosion=+1),
    HeatEffect.HEAT_SINK_OVERLOAD: Hazard(2, heat=1),
    HeatEffect.CRITICAL_HEAT_SINK_OVERLOAD: Hazard(3, heat=2),
    HeatEffect.SHUTDOWN: Hazard(2, shuts_down=True),
    HeatEffect.CRITICAL_SHUTDOWN: Hazard(3, shuts_down=True),
}
SILENCED_BY: Final = {
    WeaponKind.BALLISTIC: HeatEffect.AMMO_JAM,
    WeaponKind.ENERGY: HeatEffect.WEAPON_OVERHEAT,
}
