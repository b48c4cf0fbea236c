"""How each style weighs things. Every worth in the autopilot is in clicks of damage dealt."""

from typing import NamedTuple

from rulebook.duel.autopilot.worth import firepower
from rulebook.duel.mech import Mech
from rulebook.duel.standing_orders import Style
from rulebook.duel.state import Duel


class Temper(NamedTuple):
    shots: float  # the worth of a click dealt at range
    blows: float  # and of one dealt hand to hand
    caution: float  # the cost of a click that it expects to take
    heat: float  # how much it minds running hot
    mending: float  # the worth of a click healed
    drive: float  # the cost of being one Move further from the fight
    distance: float  # the worth of an inch between it and the nearest enemy, within range


TEMPERS = {
    Style.BALANCED: Temper(1.0, 1.0, caution=0.4, heat=1.0, mending=0.7, drive=0.6, distance=0),
    Style.BRAWLER: Temper(0.7, 1.3, caution=0.15, heat=0.7, mending=0.4, drive=0.9, distance=-0.03),
    Style.SNIPER: Temper(1.2, 0.7, caution=0.55, heat=1.0, mending=0.7, drive=0.5, distance=0.05),
    Style.CAUTIOUS: Temper(1.0, 0.9, caution=0.8, heat=1.6, mending=1.2, drive=0.45, distance=0),
}
PATIENCE = 4  # turns without blood after which nobody hides any longer
LONG_MATCH = 25  # the turn by which nobody stops to patch up


def temper_of(duel: Duel, mech: Mech) -> Temper:
    """The pilot's style, made bolder by a lull or a long match, so that duels come to an end."""
    temper = TEMPERS[mech.entrant.orders.style]
    lull = min(1.0, max(0, duel.turn - 1 - (duel.last_blood or 1)) / PATIENCE)
    fresh = max(0.0, 1 - duel.turn / LONG_MATCH)
    return temper._replace(
        caution=temper.caution * (1 - lull) * (0.3 + 0.7 * fresh),
        mending=temper.mending * fresh,
        drive=temper.drive * (1 + lull) * max(1.0, firepower(mech) / 3),  # big guns hate to idle
        distance=temper.distance * (1 - lull),
    )
