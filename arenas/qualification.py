"""Which arenas are open to a pilot, and when the loaner is."""

from collections.abc import Iterable, Sequence

from arenas.models import Arena
from league.models import League, Pilot
from league.postmatch.repairs import clicks_needed, quote_repair
from league.postmatch.trades import Trade
from rulebook.campaign import entry
from rulebook.errors import Fault
from rulebook.weight import WeightClass


def arenas_of(league: League) -> list[Arena]:
    return list(Arena.objects.filter(league=league).defer("map"))


def open_to(arenas: Iterable[Arena], weight: WeightClass, fame: int) -> list[Arena]:
    return [arena for arena in arenas if arena.qualification.admits(weight, fame)]


def loaner_faults(pilot: Pilot, arenas: Sequence[Arena]) -> list[Fault]:
    """A mech that no arena admits is no reason to refuse the loaner: nobody is locked out."""
    prospects = [
        entry.Prospect(str(mech), quote_repair(mech, clicks))
        for mech in pilot.roster
        if open_to(arenas, mech.weight, pilot.fame) and (clicks := clicks_needed(mech)) is not None
    ]
    return list(entry.loaner_faults(pilot.callsign, pilot.stones, prospects))


def trade_warning(trade: Trade) -> str:
    """What to tell a pilot before a trade that leaves no arena open; otherwise empty."""
    pilot, arenas = trade.pilot, arenas_of(trade.pilot.league)
    weights = [mech.weight for mech in pilot.roster if mech != trade.trade_in]
    if trade.design:
        weights.append(trade.design.weight)
    if any(open_to(arenas, weight, pilot.fame) for weight in weights):
        return ""
    left = f"no mech that an arena admits at {pilot.fame} fame" if weights else "no mech"
    return f"This leaves {pilot} with {left}: only the loaner, for half the purse."
