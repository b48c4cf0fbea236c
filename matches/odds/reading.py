"""Reading odds. Those worked out for another field, or on other terms, are never given."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Max, QuerySet

from league.models import League, Simulation
from league.simulations import asking
from matches.models import Match, Seat
from matches.odds.fields import Field, field_of, fields_of
from matches.odds.simulation import ODDS, fingerprint, subject_of, tallies_in
from rulebook.forecast import SeatOdds, favourite, is_upset, read_odds


@dataclass(frozen=True)
class Runner:
    seat: Seat
    odds: SeatOdds
    is_favourite: bool
    is_upset: bool


@dataclass(frozen=True)
class MatchOdds:
    """`runners` come from `source`, likeliest first. `latest` may be a newer, unfinished one."""

    reason: str = ""
    latest: Simulation | None = None
    source: Simulation | None = None
    runners: list[Runner] = field(default_factory=list)

    @property
    def runs(self) -> int:
        return int(self.source.result["runs"]) if self.source and self.source.result else 0

    @property
    def upset(self) -> Runner | None:
        return next((runner for runner in self.runners if runner.is_upset), None)


def odds_of(match: Match) -> MatchOdds:
    now = field_of(match)
    if now.contest is None:
        return MatchOdds(reason=now.reason)
    latest = asking.latest(match.league, ODDS, subject_of(match))
    if latest and (latest.withdrawn or latest.question["fingerprint"] != fingerprint(now.contest)):
        latest = None
    done = _done(match.league).filter(subject=subject_of(match)).first()
    runners = _runners(now, done)
    return MatchOdds(latest=latest, source=done if runners else None, runners=runners)


def runners_in(league: League, matches: Sequence[Match]) -> dict[int, Runner]:
    """By the seat's id, in four queries at most."""
    ids = {subject_of(match): match.pk for match in matches}
    newest = _done(league).filter(subject__in=ids).order_by().values("subject")
    found = _done(league).filter(pk__in=newest.annotate(last=Max("pk")).values("last"))
    done = {ids[simulation.subject]: simulation for simulation in found}
    return {
        runner.seat.pk: runner
        for now in fields_of(list(done))
        for runner in _runners(now, done[now.match.pk])
    }


def odds_last_in(league: League) -> QuerySet[Simulation, datetime | None]:
    """When some match's odds last came in: at most one row, so that a poll can nest it."""
    return _done(league).order_by("-finished_at").values_list("finished_at", flat=True)[:1]


def last_asked(match: Match) -> int | None:
    asked = asking.of_kind(match.league, ODDS).filter(subject=subject_of(match))
    return asked.values_list("pk", flat=True).first()


def _done(league: League) -> QuerySet[Simulation]:
    return asking.of_kind(league, ODDS).filter(state=Simulation.State.DONE).defer("question")


def _runners(now: Field, done: Simulation | None) -> list[Runner]:
    result = done.result if done else None
    if not (now.contest and result and result["fingerprint"] == fingerprint(now.contest)):
        return []
    book = read_odds(tallies_in(result))
    runners = [
        Runner(seat, odds, odds is favourite(book), seat.place == 1 and is_upset(odds, book))
        for seat, odds in zip(now.seats, book, strict=True)
    ]
    return sorted(runners, key=lambda runner: (-runner.odds.win.value, runner.odds.place.value))
