"""A judge's own steps, for what the site cannot see."""

from rulebook.classic.hits import Landing, in_groups
from rulebook.classic.locations import Location, Side, Slot
from rulebook.classic.referee import steps
from rulebook.classic.referee.balance import fall, keeps_feet, piloting_number
from rulebook.classic.referee.harm import Victim
from rulebook.classic.referee.mech import Mech
from rulebook.classic.referee.scene import Scene
from rulebook.classic.referee.state import Fight
from rulebook.classic.target_numbers import Modifier, TargetNumber
from rulebook.errors import RuleBroken


def harm(scene: Scene, step: steps.Harm) -> None:
    victim = _victim(scene, step.seat, step.by)
    scene.say(f"The judge deals {step.points} damage to {victim.mech}.")
    if step.location:
        victim.take(step.points, Landing(step.location, step.side is Side.REAR, critical=False))
    else:
        victim.take_groups(in_groups(step.points), step.table, step.side)


def critical(scene: Scene, step: steps.Critical) -> None:
    victim = _victim(scene, step.seat, step.by)
    scene.say(f"The judge deals a critical hit to {victim.mech}'s {step.location.label}.")
    if step.slot is None:
        victim.take_critical(step.location)
        return
    slot = filled_slot(victim.mech, step.location, step.slot)
    if slot in victim.sheet.damage.struck:
        raise RuleBroken("bad_slot", f"Slot {step.slot} has already been hit.")
    victim.strike(slot)


def filled_slot(mech: Mech, location: Location, number: int) -> Slot:
    slot = Slot(location, number)
    if slot not in mech.chassis.slots:
        raise RuleBroken("bad_slot", f"{mech}'s {location.label} has nothing in slot {number}.")
    return slot


def _victim(scene: Scene, seat: int, by: int | None) -> Victim:
    mech = scene.fight.mech_in_play(seat)
    if by == seat:
        raise RuleBroken("own_damage", f"{mech} cannot be credited with their own damage.")
    return Victim(scene, mech, scene.fight.mech(by) if by else None)


def topple(scene: Scene, step: steps.Fall) -> None:
    mech = scene.fight.mech_in_play(step.seat)
    if step.depth is not None:
        mech.depth = step.depth
    scene.say(f"The judge rules that {mech} falls.")
    fall(scene, mech, piloting_number(scene.fight.measure, mech), step.levels, reroll=step.reroll)


def number_asked(fight: Fight, step: steps.PilotingRoll) -> TargetNumber:
    mech = fight.mech_in_play(step.seat)
    if mech.sheet.prone:
        raise RuleBroken("prone", f"{mech} is prone, and makes no piloting roll except to stand.")
    return piloting_number(fight.measure, mech, extra=[Modifier("Judge's modifier", step.modifier)])


def ask_for_roll(scene: Scene, step: steps.PilotingRoll) -> None:
    number, mech = number_asked(scene.fight, step), scene.fight.mech(step.seat)
    scene.say(f"The judge asks {mech} for a piloting roll.")
    keeps_feet(scene, mech, "piloting roll", number, reroll=step.reroll, levels=step.levels)


def add_heat(scene: Scene, step: steps.Heat) -> None:
    mech = scene.fight.mech_in_play(step.seat)
    mech.turn.outside_heat += step.points
    scene.say(f"The judge gives {mech} {step.points} heat from outside, for the heat phase.")
