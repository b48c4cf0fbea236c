"""The names that a dial can show. They are apart from `dials` so that they can be compiled."""

from enum import StrEnum


class WeaponKind(StrEnum):
    BALLISTIC = "ballistic"
    ENERGY = "energy"
    MELEE = "melee"


class Equipment(StrEnum):
    ARMOR_PIERCING = "Armor Piercing"
    STREAK_MISSILES = "Streak Missiles"
    HOMING_BEACON = "Homing Beacon"
    PULSE = "Pulse"
    ALPHA_STRIKE = "Alpha Strike"
    FLAMERS = "Flamers"
    GRAPPLE = "Grapple"
    HAND_TO_HAND_WEAPON = "Hand-to-Hand Weapon"
    FULL_STRIKE = "Full Strike"
    RAPID_STRIKE = "Rapid Strike"
    BRAWLING = "Brawling"
    AGILITY = "Agility"
    HEAVY_ARMOR = "Heavy Armor"
    HARDENED_ARMOR = "Hardened Armor"
    REACTIVE_ARMOR = "Reactive Armor"
    REFLECTIVE_ARMOR = "Reflective Armor"
    DECOY = "Decoy"
    JUMP_JETS = "Jump Jets"
    EVADE = "Evade"
    CAMOUFLAGE = "Camouflage"
    ELECTRONIC_CAMOUFLAGE = "Electronic Camouflage"
    INFILTRATE = "Infiltrate"
    IMPROVED_TARGETING = "Improved Targeting"
    COMMAND = "Command"
    REPAIR = "Repair"
    SALVAGE = "Salvage"
    ANTI_PERSONNEL = "Anti-Personnel"
    POINT_DEFENSE_SYSTEM = "Point Defense System"
    BYPASS = "Bypass"
    TSEMP = "TSEMP"


class HeatEffect(StrEnum):
    AMMO_EXPLOSION = "ammo explosion"
    CRITICAL_AMMO_EXPLOSION = "critical ammo explosion"
    HEAT_SINK_OVERLOAD = "heat sink overload"
    CRITICAL_HEAT_SINK_OVERLOAD = "critical heat sink overload"
    SHUTDOWN = "shutdown"
    CRITICAL_SHUTDOWN = "critical shutdown"
    AMMO_JAM = "ammo jam"
    WEAPON_OVERHEAT = "weapon overheat"
    NO_RUNNING = "no running"
