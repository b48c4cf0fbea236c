"""Actions in words."""

from rulebook.roleplay.house_rules import steps
from rulebook.roleplay.house_rules.fight import Fight
from rulebook.roleplay.house_rules.tables import Aim


def roll_label(fight: Fight, action: steps.Declaration | steps.Check) -> str:
    """`Ada's shot`."""
    match action:
        case steps.Shoot(shots=shots):
            noun = "burst" if shots > 1 else "shot"
        case steps.Strike():
            noun = action.manoeuvre or "blow"
        case steps.Attempt(what=what) | steps.Check(what=what):
            noun = f"{what} check".strip()
        case _:
            noun = "defence"
    hand = "off-hand " * (isinstance(action, steps.Assault) and action.off_hand)
    return f"{fight.anyone(action.who)}'s {hand}{noun}"


def intent(fight: Fight, action: steps.Declaration) -> str:
    """What follows `Ada will`."""
    match action:
        case steps.Shoot(shots=shots):
            verb = f"fire a burst of {shots} at" if shots > 1 else "shoot"
            return f"{verb} {_mark(fight, action)}"
        case steps.Strike(manoeuvre=manoeuvre):
            return f"{f'try {manoeuvre} on' if manoeuvre else 'strike'} {_mark(fight, action)}"
        case steps.Defend():
            return "defend"
        case steps.Attempt(what=what):
            return f"try {what or 'a check'}"
        case steps.Evade(cover=cover):
            return f"evade, with {cover} cover"
        case steps.Move(metres=metres):
            return f"move {metres} m"
        case steps.Jump(metres=metres):
            return f"jump {metres} m"
        case steps.Act(what=what, reload=reload) if what or reload:
            return f"reload the {reload}" if reload else f"act: {what}"
    return "wait"


def _mark(fight: Fight, action: steps.Assault) -> str:
    target = fight.anyone(action.target) if action.target else f"a target of size {action.size}"
    aim = "" if action.aim is Aim.CENTRE_MASS else f", aiming {_aimed(action.aim)}"
    return f"{target} ({action.weapon or 'unarmed'}{aim})"


def _aimed(aim: Aim) -> str:
    return aim.label if aim is Aim.ELSEWHERE else f"at the {aim.label}"
