"""Which arenas are open to a pilot, and when the loaner is."""

from collections.abc import Iterable, Sequence

from arenas.models import Arena, MatchType
from league.models import League, Pilot
from league.postmatch.repairs import clicks_needed, quote_repair
from league.postmatch.trades import Trade
from rulebook.campaign import entry
from rulebook.errors import Fault
from rulebook.weight import TOP_POINTS, WeightClass
from rulebook.words import count


def arenas_of(league: League, *, with_maps: bool = False) -> list[Arena]:
    arenas = Arena.objects.filter(league=league, in_use=True)
    return list(arenas if with_maps else arenas.defer("map"))


def types_of(league: League) -> list[MatchType]:
    return list(MatchType.objects.filter(league=league, in_use=True))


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


def coverage_warnings(league: League) -> list[str]:
    """The mechs that a pilot could buy, and then find no arena for."""
    arenas, stones = arenas_of(league), league.rules.starting_stones
    warnings, cheapest = [], 0
    for weight, top in TOP_POINTS.items():
        fames = [arena.least_fame for arena in arenas if weight in arena.classes]
        if not fames:
            warnings.append(f"No arena in use takes {weight} mechs.")
        elif min(fames) and cheapest <= stones:
            warnings.append(
                f"A new pilot's {count(stones, 'stone')} can buy {weight} mechs, "
                f"but no arena takes them below {min(fames)} fame."
            )
        cheapest = top + 1
    return warnings
