"""Waiting for a match. A spot is judged afresh each time it is read, and lapses with its night."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from league.access import lock_as_member, lock_as_staff, lock_pilot, require_own
from league.fees import match_fee_due
from league.log import Deed
from league.models import Design, League, Mech, Pilot
from league.nights import attendances, mark_here, night_begins, night_on
from matches.gate import Paddock
from matches.models import Match, QueueSpot, Seat
from matches.tables import LIVE
from rulebook.errors import Fault, Overtaken, RuleBroken, refuse

QUEUED = Deed("queued", "queued {pilot} in the {mech}")
UNQUEUED = Deed("unqueued", "took {pilot} out of the queue")


class Lobby(Paddock):
    """The conditions of the queue. A player cannot be at two tables, whatever their pilots."""

    @cached_property
    def at_table(self) -> dict[int, Seat]:
        """By player."""
        seats = Seat.objects.filter(
            occupied=True,
            match__league=self.league,
            match__status__in=LIVE,
            match__mode=Match.Mode.TABLE,
        )
        found = seats.select_related("match").defer("match__terms")
        return {seat.player_id: seat for seat in found}

    def pilot_faults(self, pilot: Pilot) -> list[Fault]:
        faults = super().pilot_faults(pilot)
        if not faults and (seat := self.at_table.get(pilot.player_id)):
            return [Fault("player_seated", f"{pilot}'s player is in {seat.match}, as {seat}.")]
        return faults


@dataclass
class Waiting:
    """A spot as it stands now. One with faults keeps its place, and is passed over."""

    place: int
    spot: QueueSpot
    pilot: Pilot
    ride: Mech | Design | None
    faults: list[Fault]

    @property
    def fee(self) -> int:
        return match_fee_due(self.pilot.player)


def with_hangars(pilots: QuerySet[Pilot]) -> list[Pilot]:
    """With all that the conditions of entry read."""
    found = pilots.select_related("player__league", "season__league", "stable")
    return list(found.prefetch_related("mechs__design"))


def spots_tonight(league: League) -> QuerySet[QueueSpot]:
    return QueueSpot.objects.filter(
        pilot__season=league.current_season(),
        pilot__alive=True,
        pilot__retired=False,
        queued_at__gte=night_begins(league, league.tonight()),
    )


def the_queue(league: League) -> list[Waiting]:
    """Longest wait first."""
    spots = list(spots_tonight(league))
    found = with_hangars(Pilot.objects.filter(pk__in=[spot.pilot_id for spot in spots]))
    pilots, lobby = {pilot.pk: pilot for pilot in found}, Lobby(league, found)
    queue = []
    for place, spot in enumerate(spots, start=1):
        pilot = pilots[spot.pilot_id]
        mech = next((mech for mech in pilot.mechs.all() if mech.pk == spot.mech_id), None)
        ride = mech or lobby.loaner
        queue.append(Waiting(place, spot, pilot, ride, _faults(lobby, pilot, ride)))
    return queue


def check_queue_open(league: League) -> None:
    if night_on(league, league.tonight()).closed_at:
        raise Overtaken("night_closed", "The night is closed, and so is the queue.")


@transaction.atomic
def join_queue(*, actor: User, pilot: Pilot, mech: Mech | None) -> QueueSpot:
    """With no mech, the pilot asks for the loaner. Any fee is taken when the match is announced.

    A player has one spot: queueing another mech or another pilot keeps its place.
    """
    lock_pilot(pilot, *filter(None, [mech]), acting=actor)
    league = pilot.league
    check_queue_open(league)
    lobby = Lobby(league, [pilot])
    refuse(_faults(lobby, pilot, mech or lobby.loaner))
    held = spots_tonight(league).filter(pilot__player=pilot.player_id).first()
    QueueSpot.objects.filter(pilot__player=pilot.player_id).delete()
    mark_here(pilot.player)
    QUEUED.log(league, actor, pilot=pilot, mech=mech or "loaner")
    return QueueSpot.objects.create(
        pilot=pilot, mech=mech, queued_at=held.queued_at if held else timezone.now()
    )


@transaction.atomic
def leave_queue(*, actor: User, pilot: Pilot) -> None:
    require_own(lock_as_member(actor, pilot.league, pilot), pilot.player_id, pilot.callsign)
    removed, _ = QueueSpot.objects.filter(pilot=pilot).delete()
    if not removed:
        raise Overtaken("not_queued", f"{pilot} is not in the queue.")
    UNQUEUED.log(pilot.league, actor, pilot=pilot)


@transaction.atomic
def queue_everyone(*, actor: User, league: League) -> Sequence[Pilot]:
    """Queue each player who is here and free, in order of arrival, with their newest fit mech."""
    lock_as_staff(actor, league, to="queue everyone")
    check_queue_open(league)
    here = attendances(league, league.tonight()).filter(left_at=None)
    idle = here.exclude(player__in=spots_tonight(league).values("pilot__player"))
    arrivals = list(idle.order_by("arrived_at", "pk").values_list("player", flat=True))
    pilots = with_hangars(league.current_season().pilots.filter(player__in=arrivals).order_by("pk"))
    lobby = Lobby(league, pilots)
    ready = {p.player_id: (p, rides[-1]) for p in pilots if (rides := lobby.options(p)[0])}
    if not ready:
        raise RuleBroken("nobody_ready", "Nobody who is here is free and ready to queue.")
    chosen = [ready[player] for player in arrivals if player in ready]
    for pilot, ride in chosen:
        join_queue(actor=actor, pilot=pilot, mech=ride if isinstance(ride, Mech) else None)
    return [pilot for pilot, _ in chosen]


def _faults(lobby: Lobby, pilot: Pilot, ride: Mech | Design | None) -> list[Fault]:
    if ride is None:
        return [Fault("no_loaner", f"{lobby.league} has no loaner; an organizer can choose one.")]
    return lobby.pilot_faults(pilot) + lobby.ride_faults(pilot, ride)
