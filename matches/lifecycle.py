"""Announcing a match, starting it, and calling it off."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from arenas.models import Arena, MatchType
from league import jobs
from league.access import lock_as_staff, require_in, require_open
from league.fees import settle_credit
from league.log import Deed
from league.models import Appearance, League, Occasion, OneShot
from league.settings import all_settings
from matches import duels
from matches.brought import Brought
from matches.entries import check_open
from matches.gate import mech_faults
from matches.models import Match, Seat
from matches.tables import choose_clock, choose_table
from rulebook.errors import Fault, Overtaken, RuleBroken, refuse
from rulebook.words import count

TERMS_FORMAT = 1

ANNOUNCED = Deed("announced", "announced {match} in {arena}")
STARTED = Deed("started", "started {match}")
CALLED_OFF = Deed("called_off", "called off {match}")


@transaction.atomic
def announce_match(
    *,
    actor: User,
    league: League,
    arena: Arena,
    card: MatchType | OneShot,
    mode: Match.Mode,
    table: int | None = None,
    clock_minutes: int | None = None,
) -> Match:
    """`card` is the type of a campaign match, or the event that a one-shot match is part of.

    Unless told otherwise, a table match takes the first free table and the league's usual clock.
    """
    lock_as_staff(actor, league, arena, card, to="announce a match")
    require_in(league, arena.league_id, arena)
    require_in(league, card.league.pk, card)
    season = card.season if isinstance(card, OneShot) else league.current_season()
    require_open(season)
    refuse(
        Fault("put_away", f"{thing} has been put away, and takes no new matches.")
        for thing in (arena, card)
        if not (isinstance(thing, OneShot) or thing.in_use)
    )
    at_a_table = mode == Match.Mode.TABLE
    number = (
        Match.objects.filter(league=league).aggregate(last=Max("number", default=0))["last"] + 1
    )
    occasion = season.occasions.create(kind=Occasion.Kind.MATCH, title=f"Match {number}")
    ANNOUNCED.log(league, actor, match=occasion, arena=arena)
    return Match.objects.create(
        occasion=occasion,
        league=league,
        number=number,
        arena=arena,
        type=card if isinstance(card, MatchType) else None,
        one_shot=card if isinstance(card, OneShot) else None,
        mode=mode,
        night=league.tonight(),
        table=choose_table(league, table) if at_a_table else None,
        clock_minutes=choose_clock(league, clock_minutes) if at_a_table else 0,
    )


@transaction.atomic
def start_match(*, actor: User, match: Match) -> None:
    """Freeze the terms and what each pilot brought. An auto match then goes to a worker."""
    lock_as_staff(actor, match.league, match, to="start a match")
    check_open(match)
    seats = list(match.seats.all())
    if not match.least_field <= len(seats) <= match.most_field:
        needs = " to ".join(str(n) for n in sorted({match.least_field, match.most_field}))
        raise RuleBroken(
            "bad_field", f"{match} needs {needs} pilots; it has {count(len(seats), 'pilot')}."
        )
    # A correction to an earlier match may have killed a pilot who had already sat down.
    pilots = [seat.appearance.pilot for seat in seats if seat.appearance]
    refuse(
        Fault("retired", f"{pilot} has retired, and must leave {match} before it starts.")
        if pilot.alive
        else Fault("dead", f"{pilot} is dead, and must leave {match} before it starts.")
        for pilot in pilots
        if not pilot.active
    )
    brought = [_brought_now(seat) for seat in seats]
    # The catalogue may have been edited since they sat down.
    refuse(f for b in brought for f in mech_faults(match, b.callsign, b.blueprint, b.condition))
    for number, (seat, each) in enumerate(zip(seats, brought, strict=True), start=1):
        seat.number, seat.brought = number, each.to_data()
        seat.save()

    purse = match.purse
    match.terms = {
        "format": TERMS_FORMAT,
        "settings": all_settings(match.league),
        "purse": purse and purse.to_data(),
        "map": match.arena.map,
    }
    match.status, match.started_at = Match.Status.RUNNING, timezone.now()
    match.night = match.league.tonight()
    if match.mode == Match.Mode.TABLE and match.table is None:
        match.table = choose_table(match.league, None)
    match.save_change()
    STARTED.log(match.league, actor, match=match)
    if match.mode == Match.Mode.AUTO:
        jobs.enqueue(duels.JOB, match.pk)


@transaction.atomic
def cancel_match(*, actor: User, match: Match) -> None:
    """Call off a match in which nobody is out yet. Every credit goes back."""
    lock_as_staff(actor, match.league, match, to="call off a match")
    if match.status == Match.Status.VOID:
        raise Overtaken("match_not_open", f"{match} was already called off.")
    if match.outcomes():
        raise Overtaken("already_paid", f"{match} has begun to pay out, and cannot be called off.")
    for seat in match.seats.all():
        if appearance := seat.appearance:
            settle_credit(appearance.pilot, match.occasion, counts=False, actor=actor)
            appearance.state = Appearance.State.EXCUSED
            appearance.save(update_fields=["state"])
    match.seats.update(occupied=False)
    CALLED_OFF.log(match.league, actor, match=match)
    match.status, match.ended_at = Match.Status.VOID, timezone.now()
    match.save_change()


def _brought_now(seat: Seat) -> Brought:
    if seat.build:
        return Brought.by_build(seat.build)
    assert seat.appearance is not None  # the pilot_or_build constraint
    return Brought.by_pilot(seat.appearance.pilot, seat.appearance.mech or seat.design)
