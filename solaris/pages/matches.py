"""Announcing matches, seating them, and following them."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse

from arenas.models import Arena, MatchType
from arenas.qualification import arenas_of
from league.fees import match_fee_due
from league.models import Job, League, Mech, Method, OneShot
from matches.duels import job_of, record_of, retry_duel
from matches.entries import enter_build, enter_match, leave_match
from matches.gate import Gate
from matches.lifecycle import announce_match, cancel_match, start_match
from matches.models import DuelRecord, Match
from matches.results import line_up, listed
from rulebook.duel.commentary import narrate
from rulebook.errors import RuleBroken
from rulebook.words import series
from solaris.lookup import named
from solaris.pages.base import Done, LeaguePage, Page
from solaris.pages.forms import Pick

MODES = {
    Match.Mode.TABLE: "At a table\nReal figures; a judge records who is out",
    Match.Mode.AUTO: "Auto\nAutopilots fight it out in seconds",
}


class Matches(LeaguePage):
    template = "matches/matches.html"
    tab = "matches"

    def context(self) -> dict[str, Any]:
        return {"matches": self.paged(listed(Match.objects.filter(league=self.league)))}


def _arena_chip(arena: Arena) -> str:
    fame = f", {arena.least_fame}+ fame" if arena.least_fame else ""
    return f"{arena}\n{series(arena.classes, 'or').capitalize()}{fame}"


def _type_chip(kind: MatchType) -> str:
    field = "–".join(str(size) for size in sorted({kind.least_field, kind.most_field}))
    return f"{kind}\n{field} pilots"


class AnnounceForm(forms.Form):
    """A one-shot's match has no type, and ignores the arena's qualification."""

    mode = Pick(MODES, label="Played", word=MODES.__getitem__, initial=Match.Mode.TABLE)

    def __init__(self, league: League, event: OneShot | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        arenas = arenas_of(league)
        self.fields["arena"] = Pick(
            arenas, word=str if event else _arena_chip, initial=arenas[0].pk
        )
        if event is None:
            types = list(MatchType.objects.filter(league=league))
            self.fields["card"] = Pick(types, label="Type", word=_type_chip, initial=types[0].pk)
        self.order_fields(["arena", "card", "mode"])


class Announce(LeaguePage):
    template = "matches/announce.html"
    tab = "matches"

    def load(self, slug: str) -> None:
        super().load(slug)
        self.only(self.is_staff, "judges and organizers")

    def announce_form(self) -> AnnounceForm:
        return self.form(AnnounceForm, "announce", league=self.league)

    def context(self) -> dict[str, Any]:
        return {"form": self.announce_form()}

    def do_announce(self) -> Done:
        given = self.valid(self.announce_form())
        match = announce_match(actor=self.actor, league=self.league, **given)
        return Done(f"{match} is open for entries.", match.get_absolute_url())


class EntryForm(forms.Form):
    mech = forms.IntegerField(required=False)
    paid = Pick(Method, required=False)


class MatchPage(Page):
    template = "matches/match.html"
    tab = "matches"

    def load(self, pk: int) -> None:
        self.match = self.fetch(Match, pk=pk)
        self.job = job_of(self.match) if self.match.status == Match.Status.RUNNING else None

    @property
    def stuck(self) -> bool:
        return self.job is not None and self.job.state == Job.State.FAILED

    def version(self) -> str:
        under_way = self.match.status in (Match.Status.OPEN, Match.Status.RUNNING)
        return f"{self.match.version}.{self.stuck}" if under_way else ""

    def context(self) -> dict[str, Any]:
        match, lines = self.match, line_up(self.match)
        duel = DuelRecord.objects.filter(match=match).first()
        shown = {
            "match": match,
            "map": match.terms.get("map") or match.arena.map,
            "still_in": [line for line in lines if line.outcome is None],
            "out": [line for line in lines if line.outcome],
            "judging": self.is_staff
            and (match.status, match.mode) == (Match.Status.RUNNING, Match.Mode.TABLE),
            "stuck": self.stuck,
            "turns": narrate(duel.record) if duel else [],
            "methods": list(Method),
        }
        if match.status == Match.Status.OPEN and len(lines) < match.most_field:
            seated = [line.seat.fighter for line in lines]
            rows = self.build_rows() if match.one_shot else self.pilot_rows()
            rows = [row for row in rows if row["fighter"] not in seated]
            shown["ready"] = [row for row in rows if not row["faults"]]
            shown["barred"] = [row for row in rows if row["faults"]]
        return shown

    def pilot_rows(self) -> list[dict[str, Any]]:
        season = self.match.league.current_season()
        found = season.pilots.filter(alive=True).select_related("player__league")
        if not self.is_staff:
            found = found.filter(player=self.member)
        pilots = list(found.prefetch_related("mechs__design"))
        gate, rows = Gate(self.match, pilots), []
        for pilot in pilots:
            rides, faults = gate.options(pilot)
            rows.append(
                {
                    "fighter": pilot,
                    "rides": [(ride, ride.pk if isinstance(ride, Mech) else "") for ride in rides],
                    "fee": match_fee_due(pilot.player),
                    "faults": faults,
                }
            )
        return rows

    def build_rows(self) -> list[dict[str, Any]]:
        assert self.match.one_shot is not None
        builds = self.match.one_shot.builds.select_related("design")
        gate = Gate(self.match)
        return [
            {"fighter": build, "faults": gate.build_faults(build)}
            for build in builds
            if self.may_act_for(build.player_id)
        ]

    def do_enter(self, pilot_id: int) -> Done:
        pilot = named(self.match.occasion.season.pilots.all(), "pilot", pk=pilot_id)
        given = self.valid(self.form(EntryForm, f"enter:{pilot_id}"))
        mech = given["mech"] and named(pilot.mechs.all(), "mech", pk=given["mech"])
        enter_match(actor=self.actor, match=self.match, pilot=pilot, mech=mech, paid=given["paid"])
        return Done(f"{pilot} is seated.")

    def do_enter_build(self, build_id: int) -> Done:
        if self.match.one_shot is None:
            raise RuleBroken("not_a_one_shot", f"{self.match} takes campaign pilots, not builds.")
        build = named(self.match.one_shot.builds.all(), "build", pk=build_id)
        enter_build(actor=self.actor, match=self.match, build=build)
        return Done(f"{build} is seated.")

    def do_leave(self, seat_id: int) -> Done:
        if seat := self.match.seats.filter(pk=seat_id).first():
            leave_match(actor=self.actor, seat=seat)
        return Done("That seat is free again.")

    def do_start(self) -> Done:
        start_match(actor=self.actor, match=self.match)
        return Done(f"{self.match} is under way.")

    def do_cancel(self) -> Done:
        cancel_match(actor=self.actor, match=self.match)
        return Done(f"{self.match} is called off, and its entries are returned.")

    def do_retry(self) -> Done:
        retry_duel(actor=self.actor, match=self.match)
        return Done("The duel has gone back to the worker.")


class MatchRecord(Page):
    def load(self, pk: int) -> None:
        self.match = self.fetch(Match, pk=pk)

    def get(self, request: HttpRequest) -> HttpResponse:
        try:
            response = JsonResponse(record_of(self.match))
        except RuleBroken as refusal:
            raise Http404 from refusal
        response["Content-Disposition"] = f'attachment; filename="match-{self.match.number}.json"'
        return response
