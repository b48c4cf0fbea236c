"""Carrying out one action."""

from rulebook.dials import Equipment
from rulebook.duel.chart import ATTACKS, Action
from rulebook.duel.combat import fight
from rulebook.duel.harm import change_heat
from rulebook.duel.legality import (
    action_cost,
    action_heat,
    break_away_needs,
    clear,
    final_facing,
    has_repair,
)
from rulebook.duel.mech import Mech
from rulebook.duel.movement import Route
from rulebook.duel.orders import Act
from rulebook.duel.state import Duel
from rulebook.skills import Skill


def take_action(duel: Duel, act: Act) -> None:
    cleared = clear(duel, act)
    mech, action = duel.mech(act.seat), act.action
    now = duel.activation_of(mech)
    cost = action_cost(duel, mech, action, now.used_repair)
    heat = heat_change(duel, mech, action)
    now.actions_left -= cost
    now.last_action, now.broke_away = action, False
    if duel.recording:
        duel.note(
            "action",
            seat=mech.seat,
            action=action.value,
            target=act.target,
            cost=cost,
            actions_left=now.actions_left,
        )

    if cleared.route:
        _travel(duel, mech, action, cleared.route, cleared.facing)
    if action in ATTACKS:
        heat += fight(duel, mech, act, cleared)
        if cleared.onward and not (mech.prone or mech.wrecked):
            facing = final_facing(act, cleared.onward, mech.facing)
            _travel(duel, mech, action, cleared.onward, facing, onward=True)
    elif action is Action.STAND_UP:
        mech.prone = False
    elif action is Action.AIM:
        now.aimed = True
    elif action is Action.BREAK_AWAY:
        now.broke_away = _break_away(duel, mech, act.reroll)
    elif action is Action.JURY_RIG:
        now.used_repair |= has_repair(mech)
        jury_rig(duel, mech)
    if mech.wrecked:
        return
    if Equipment.ALPHA_STRIKE in act.using:
        change_heat(duel, mech, mech.most_heat, Equipment.ALPHA_STRIKE.value)
    else:
        change_heat(duel, mech, heat, action.value)


def heat_change(duel: Duel, mech: Mech, action: Action) -> int:
    """What the active mech's next action does to its heat, equipment with a price aside."""
    heat = action_heat(duel, mech, action, duel.activation_of(mech).last_action)
    return vent_heat(duel, mech, heat) if action is Action.VENT else heat


def vent_heat(duel: Duel, mech: Mech, heat: int) -> int:
    """The change that a Vent makes, given the action's own `heat`."""
    heat -= mech.figures.vent + duel.ground.cooling(mech.at)
    return min(heat, -1) if mech.shut_down else heat  # it restarts even with a rating of 0


def _travel(
    duel: Duel, mech: Mech, action: Action, route: Route, facing: int, onward: bool = False
) -> None:
    mech.at, mech.facing = route.end, facing
    if duel.recording:
        ground = duel.ground
        layers = {
            "deep_water": ground.deep,
            "hindering": ground.hindering,
            "shallow_water": ground.shallow,
        }
        duel.note(
            "move",
            seat=mech.seat,
            action=action.value,
            path=[list(point) for point in route.points],
            facing=facing,
            inches=round(route.cost * 100) / 100,
            jump=route.jump,
            onward=onward,
            terrain=next((kind for kind, layer in layers.items() if layer.holds(mech.at)), None),
            touching=[other.seat for other in duel.touching(mech)],
        )


def _break_away(duel: Duel, mech: Mech, reroll: bool) -> bool:
    needed = break_away_needs(duel, mech)
    rolls = [duel.roll(1)]
    if rolls[0][0] < needed and reroll and mech.uses_left(Skill.REROLL):
        mech.spent += (Skill.REROLL,)
        rolls.append(duel.roll(1))
    free = rolls[-1][0] >= needed
    holders = [holder.seat for holder in duel.holders(mech)]
    duel.note("break_away", seat=mech.seat, holders=holders, rolls=rolls, needed=needed, free=free)
    return free


def jury_rig(duel: Duel, mech: Mech) -> None:
    clicks = mech.healable
    mech.set_damage(mech.damage - clicks)
    mech.jury_rigs += 1
    duel.note("healed", seat=mech.seat, clicks=clicks, damage=mech.damage)
