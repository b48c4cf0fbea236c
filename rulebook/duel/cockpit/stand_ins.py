"""Autopilots in a duel with people, and standing orders for a person who is away.

`dice` are to think with, and must not be the duel's. Those who are `minded` are people whose
standing order to eject is carried out when they are hit out of turn.
"""

from collections.abc import Collection

from rulebook.dice import Dice
from rulebook.duel.autopilot import choose_order
from rulebook.duel.engine import give
from rulebook.duel.orders import Eject
from rulebook.duel.play import next_ejection
from rulebook.duel.state import Duel


def autopilots_due(duel: Duel, seats: Collection[int], minded: Collection[int] = ()) -> bool:
    if duel.over:
        return False
    return any(seat in seats for seat in duel.waiting_for) or bool(_ejection(duel, seats, minded))


def run_autopilots(
    duel: Duel,
    seats: Collection[int],
    dice: Dice,
    *,
    minded: Collection[int] = (),
    one_activation: bool = False,
) -> int:
    """Give orders for `seats` until only people are waited for. Returns how many."""
    given = 0
    while autopilots_due(duel, seats, minded):
        activation = duel.activation
        _give_next(duel, seats, dice, minded)
        given += 1
        if one_activation and activation and duel.activation is not activation:
            break
    return given


def stand_in(
    duel: Duel, seat: int, dice: Dice, *, seats: Collection[int] = (), minded: Collection[int] = ()
) -> int:
    """Make the seat's pick or deployment, or finish its activation. Returns the orders given.

    The autopilots in `seats` do nothing here but eject, between its actions.
    """
    if duel.over or seat not in duel.waiting_for:
        return 0
    activation = duel.activation
    if activation is None:
        give(duel, choose_order(duel, seat, dice))
        return 1
    given = 0
    while duel.activation is activation:
        _give_next(duel, {seat, *seats}, dice, minded)
        given += 1
    return given


def _give_next(duel: Duel, seats: Collection[int], dice: Dice, minded: Collection[int]) -> None:
    if ejection := _ejection(duel, seats, minded):
        give(duel, ejection)
    else:
        seat = next(seat for seat in duel.waiting_for if seat in seats)
        give(duel, choose_order(duel, seat, dice))


def _ejection(duel: Duel, seats: Collection[int], minded: Collection[int]) -> Eject | None:
    # A person whose activation it is cannot be hit before they have had their say.
    acting = duel.activation and duel.activation.seat
    covered = {*seats, *(seat for seat in minded if seat != acting)}
    return next_ejection(duel, [mech for mech in duel.in_play if mech.seat in covered])
