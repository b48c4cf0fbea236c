"""Who is here, what each is doing, and what a night leaves unfinished."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from league.models import Appearance, Attendance, Build, Design, League, Mech, Pilot, Player
from league.names import search_key
from league.nights import attendances
from matches.models import Match
from matches.night.queue import Lobby, Waiting, the_queue, with_hangars
from matches.results import listed
from matches.tables import live_matches
from rulebook.errors import Fault

MOST_FOUND = 8


@dataclass
class Prospects:
    """Where one pilot stands, and what they could queue in."""

    pilot: Pilot
    appearance: Appearance | None
    waiting: Waiting | None
    rides: list[Mech | Design]
    faults: list[Fault]

    @property
    def choices(self) -> list[tuple[str, int | None]]:
        """The name and id of each ride that the pilot is not already waiting in."""
        others = [r for r in self.rides if not (self.waiting and r == self.waiting.ride)]
        return [(str(r), r.pk) if isinstance(r, Mech) else ("Loaner", None) for r in others]

    @property
    def to_record(self) -> bool:
        return self.appearance is not None and self.appearance.state == Appearance.State.OUT


@dataclass
class Person:
    player: Player
    visit: Attendance | None
    match: Match | None
    pilots: list[Prospects] = field(default_factory=list)

    @property
    def here(self) -> bool:
        return self.visit is not None and self.visit.left_at is None

    @property
    def state(self) -> str:
        if not self.here:
            return "left" if self.visit else "away"
        if self.match:
            return "playing"
        if any(each.waiting for each in self.pilots):
            return "waiting"
        return "recording" if any(each.to_record for each in self.pilots) else "free"


def prospects(league: League, pilots: Sequence[Pilot], queue: Sequence[Waiting]) -> list[Prospects]:
    """`pilots` come from `with_hangars`."""
    lobby, waiting = Lobby(league, pilots), {each.pilot.pk: each for each in queue}
    return [
        Prospects(p, lobby.unfinished.get(p.pk), waiting.get(p.pk), *lobby.options(p))
        for p in pilots
    ]


def roll_call(league: League, players: Iterable[Player], queue: Sequence[Waiting]) -> list[Person]:
    visits = {visit.player_id: visit for visit in attendances(league, league.tonight())}
    matches = {player: seat.match for player, seat in Lobby(league).at_table.items()}
    people = {p.pk: Person(p, visits.get(p.pk), matches.get(p.pk)) for p in players}
    active = league.current_season().pilots.filter(player__in=people, alive=True, retired=False)
    for each in prospects(league, with_hangars(active), queue):
        people[each.pilot.player_id].pilots.append(each)
    return list(people.values())


def came_tonight(league: League, queue: Sequence[Waiting]) -> list[Person]:
    came = league.people.filter(attendances__night__date=league.tonight())
    return roll_call(league, came.order_by("search_name"), queue)


def find_people(league: League, typed: str) -> list[Person]:
    """By any part of a name or a callsign. Those with a word that starts so come first."""
    wanted = search_key(typed).split()
    if not wanted:
        return []
    callsigns: dict[int, str] = defaultdict(str)
    for player_id, callsign in league.current_season().pilots.values_list("player", "callsign"):
        callsigns[player_id] += f" {search_key(callsign)}"
    known = {
        player: f" {player.search_name}{callsigns[player.pk]}"
        for player in league.people.filter(erased=False).order_by("search_name")
    }
    found = [player for player, text in known.items() if all(word in text for word in wanted)]
    found.sort(key=lambda player: f" {wanted[0]}" not in known[player])
    return roll_call(league, found[:MOST_FOUND], the_queue(league))


@dataclass
class LooseEnds:
    matches: list[Match]
    unpaid: list[Pilot]
    unpaid_builds: list[Build]
    to_record: list[Appearance]
    training: list[Pilot]
    waiting: list[Waiting]

    def __len__(self) -> int:
        return sum(len(rows) for rows in vars(self).values())


def loose_ends(league: League, day: date) -> LooseEnds:
    """What is still undone for those who came that night. Tonight inherits older live matches."""
    tonight, season = day == league.tonight(), league.current_season()
    came = attendances(league, day).values("player")
    pilots = season.pilots.filter(player__in=came, alive=True, retired=False)
    matches = live_matches(league) if tonight else live_matches(league).filter(night=day)
    fought = Match.objects.filter(league=league, night__lte=day).values("pk")
    out = Appearance.objects.filter(state=Appearance.State.OUT, occasion__in=fought)
    builds = Build.objects.filter(event__season=season, player__in=came, paid_up=False)
    return LooseEnds(
        list(listed(matches.exclude(mode=Match.Mode.ONLINE))),  # those outlast any night
        list(pilots.filter(paid_up=False)),
        list(builds),
        list(out.filter(pilot__in=pilots).select_related("pilot", "occasion")),
        list(pilots.filter(training_due=True)),
        the_queue(league) if tonight else [],
    )
