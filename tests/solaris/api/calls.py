"""Every method of every route: who may call it, and a well-formed call in the sweep's league."""

from dataclasses import dataclass, field
from datetime import timedelta
from enum import IntEnum

from tests.store import PASSWORD


class Who(IntEnum):
    """Each may do all that those before may."""

    ANYONE = 0
    ACCOUNT = 1
    MEMBER = 2
    OWNER = 3
    STAFF = 4
    ORGANIZER = 5


ANYONE, ACCOUNT, MEMBER, OWNER, STAFF, ORGANIZER = Who


@dataclass
class Call:
    """`on` replaces the usual `{id}`. `refused` is the rule that the league's state breaks."""

    request: str
    who: Who
    body: dict = field(default_factory=dict)
    on: object = None
    refused: str | None = None
    file: bytes | None = None

    def __post_init__(self):
        self.method, self.route = self.request.split()


def reads(who, prefix, *endings):
    return [Call(f"GET {prefix}{ending}", who) for ending in endings]


def every_call(sweep):
    topics = (accounts, leagues, people, pilots, stables, matches, nights, seasons, one_shots)
    return [call for topic in topics for call in topic(sweep)]


def accounts(sweep):
    new = "a brand new one"
    return [
        *reads(ACCOUNT, "account/", "", "tokens/"),
        Call("PATCH account/", ACCOUNT, {"email": "a@example.com", "password": PASSWORD}),
        Call(
            "POST account/password-changes/", ACCOUNT, {"password": PASSWORD, "new_password": new}
        ),
        Call("DELETE account/tokens/{id}/", ACCOUNT),
        Call("POST account/reset-mails/", ANYONE, {"email": "a@example.com"}),
        Call("POST account/password/", ANYONE, {"code": sweep.password_code, "password": new}),
        Call("GET invitation-codes/{code}/", ACCOUNT),
        Call("POST invitation-codes/{code}/", ACCOUNT),
        Call("GET pilot-codes/{code}/", ACCOUNT),
    ]


def leagues(sweep):
    at = "leagues/{slug}/"
    arena = {"name": "Pit", "classes": ["light"], "starter_map": "ishiyama"}
    purse = {"stones": [4, 2], "experience": [2, 1], "fame": [1, 0]}
    duo = {"name": "Duo", "least_field": 2, "most_field": 2} | purse
    day = (sweep.league.tonight() + timedelta(days=14)).isoformat()
    return [
        Call("GET leagues/", ACCOUNT),
        Call("POST leagues/", ACCOUNT, {"name": "N", "slug": "new"}),
        *reads(MEMBER, at, "", "action-chart/", "arenas/", "arenas/{arena}/", "designs/"),
        *reads(MEMBER, at, "match-types/", "match-types/{type}/", "fixtures/"),
        *reads(MEMBER, f"{at}exports/", "standings/", "stables/", "catalogue/", "pilots-template/"),
        *reads(STAFF, f"{at}exports/", "ledger/", "cash/", "pilots/"),
        *reads(STAFF, at, "address/", "log/"),
        *reads(ORGANIZER, at, "webhook/", "webhook/deliveries/"),
        Call(f"PATCH {at}", ORGANIZER, {"name": "N"}),
        Call(f"POST {at}arenas/", ORGANIZER, arena),
        Call(f"PATCH {at}arenas/{{arena}}/", ORGANIZER, {"least_fame": 5}),
        *reads(MEMBER, f"{at}arenas/{{arena}}/", "map/", "set-up/"),
        Call(f"POST {at}arenas/{{arena}}/map/", STAFF, {"map": {"format": 1, "terrain": []}}),
        Call(f"POST {at}map-checks/", STAFF, {"map": {"format": 1, "terrain": []}}),
        Call("GET matches/{id}/set-up/", MEMBER),
        Call(f"POST {at}match-types/", ORGANIZER, duo),
        Call(f"PATCH {at}match-types/{{type}}/", ORGANIZER, {"stones": [5, 1]}),
        Call(f"POST {at}purse-preview/", MEMBER, {"stones": [50, 25]}),
        Call(f"POST {at}fixtures/", STAFF, {"day": day, "starts": "19:00", "ends": "23:00"}),
        Call("GET fixtures/{id}/", MEMBER),
        Call("PATCH fixtures/{id}/", STAFF, {"day": day, "starts": "18:00"}),
        Call(f"PATCH {at}address/", ORGANIZER, {"address": "https://solaris.test"}),
        Call(f"POST {at}address/follow/", STAFF),
        Call(f"PATCH {at}webhook/", ORGANIZER, {"url": ""}),
        Call(f"POST {at}webhook/test/", ORGANIZER),
        Call("POST deliveries/{id}/retry/", ORGANIZER),
        Call(f"POST {at}designs/", STAFF, {"name": "Ant", "points": 50}),
        Call("GET designs/{id}/", MEMBER),
        Call("PATCH designs/{id}/", STAFF, {"name": "Ant"}),
        Call(f"POST {at}designs/import/", STAFF, file=b"name,points\nAnt,50\n"),
        Call(f"POST {at}pilots/import/", STAFF, file=b"player,callsign\nSam,Anvil\n"),
    ]


def people(sweep):
    at, walk_in, payment = "players/{id}/", sweep.free.player, {"payment": sweep.payment.pk}
    return [
        Call("POST leagues/{slug}/join/", ACCOUNT),
        *reads(MEMBER, "leagues/{slug}/", "players/", "invitations/"),
        *reads(OWNER, at, "", "ledger/", "payments/"),
        Call(f"PATCH {at}", OWNER, {"name": "N"}),
        Call(f"POST {at}credits/", STAFF, {"matches": 1, "paid": "cash"}),
        Call(f"POST {at}refunds/", STAFF, payment | {"reason": "Oops"}),
        Call(f"POST {at}method-changes/", STAFF, payment | {"paid": "card"}),
        Call(f"POST {at}merge/", STAFF, {"into": sweep.pilot.player_id}, on=walk_in),
        Call(f"POST {at}erase/", ORGANIZER, on=walk_in),
        Call(f"POST {at}claim-codes/", STAFF, on=walk_in),
        Call(f"POST {at}password-codes/", ORGANIZER),
        Call("POST leagues/{slug}/judge-invitations/", ORGANIZER),
        Call("GET invitations/{id}/", OWNER),
        Call("DELETE invitations/{id}/", OWNER),
    ]


def pilots(sweep):
    at, mech, why = "pilots/{id}/", sweep.pilot.roster[0].pk, {"reason": "Oops"}
    deal = {"design": "H-TUPPENCE", "trade_in": mech}
    return [
        Call("GET leagues/{slug}/pilots/", MEMBER),
        Call("POST leagues/{slug}/pilots/", MEMBER, {"callsign": "X", "design": "H-STOAT"}),
        *reads(MEMBER, at, "", "ledger/", "options/", "career/", "seasons/"),
        Call(f"POST {at}fee/", STAFF, {"paid": "cash"}, on=sweep.unpaid),
        Call(f"POST {at}training/", OWNER, {"tables": ["basic"] * 3}, on=sweep.trainee),
        Call(f"POST {at}standing-orders/", OWNER, {"style": "sniper"}),
        Call(f"POST {at}repairs/", OWNER, {"mech": mech, "clicks": 1}),
        Call(f"POST {at}quotes/", MEMBER, deal),
        Call(f"POST {at}purchases/", OWNER, deal),
        Call(f"POST {at}skill-orders/", OWNER, {"table": "basic"}),
        Call(f"DELETE {at}skill-orders/{{order}}/", OWNER),
        Call(f"POST {at}record/", OWNER),
        Call(f"POST {at}adjustments/", STAFF, why | {"account": "stones", "amount": 5}),
        Call(f"POST {at}skill-removals/", STAFF, why | {"skill": sweep.skill.pk}, on=sweep.free),
        Call(f"POST {at}reopen/", STAFF, on=sweep.free),
        Call(f"POST {at}callsign/", STAFF, {"callsign": "X"}),
        Call(f"POST {at}retirement/", STAFF),
        Call(f"DELETE {at}retirement/", STAFF, refused="not_retired"),
    ]


def stables(sweep):
    at, pilot = "stables/{id}/", {"pilot": sweep.free.pk}
    return [
        Call("GET leagues/{slug}/stables/", MEMBER),
        Call("POST pilots/{id}/stable/", OWNER, {"name": "N"}),
        Call(f"GET {at}", MEMBER),
        Call(f"PATCH {at}", OWNER, {"name": "N"}),
        Call(f"POST {at}admissions/", OWNER, pilot, refused="not_applied"),
        Call(f"POST {at}removals/", OWNER, pilot),
        Call(f"POST {at}handover/", OWNER, pilot),
        Call(f"POST {at}invitations/", OWNER),
    ]


def matches(sweep):
    at, why, spare = "matches/{id}/", {"reason": "Oops"}, sweep.spare
    b, c = (pilot.pk for pilot in sweep.playing)
    standing = [{"pilot": pilot, "damage": 3} for pilot in (b, c)]
    placings = [
        {"pilot": pilot.pk, "how": how, "damage": 3}
        for pilot, how in [(sweep.free, "survived"), (sweep.pilot, "ejected")]
    ]
    entry = {"pilot": spare.pk, "mech": spare.roster[0].pk}
    return [
        Call("GET leagues/{slug}/matches/", MEMBER),
        Call("POST leagues/{slug}/matches/", STAFF, {"arena": "ishiyama"}),
        *reads(MEMBER, at, "", "revisions/"),
        Call(f"PATCH {at}", STAFF, {"clock_minutes": 40}),
        Call(f"GET {at}candidates/", MEMBER, on=sweep.open),
        Call(f"POST {at}entries/", OWNER, entry, on=sweep.open),
        Call(f"DELETE {at}entries/{{pilot}}/", OWNER, on=sweep.full),
        Call(f"POST {at}start/", STAFF, on=sweep.full),
        Call(f"POST {at}cancel/", STAFF, on=sweep.open),
        Call(f"POST {at}eliminations/", STAFF, {"pilot": b, "how": "destroyed", "by": c}),
        Call(f"POST {at}finish/", STAFF, {"survivors": standing}),
        Call(f"POST {at}undo/", STAFF, on=sweep.finished),
        Call(f"POST {at}corrections/", STAFF, why | {"placings": placings}, on=sweep.finished),
        Call(f"POST {at}void/", STAFF, why, on=sweep.finished),
        Call(f"GET {at}record/", MEMBER, refused="no_record"),
        Call(f"GET {at}commentary/", MEMBER, refused="no_record"),
        Call(f"GET {at}replay/", MEMBER, refused="no_record"),
        Call(f"GET {at}dice/", MEMBER, refused="no_seed"),
        Call(f"POST {at}retry/", STAFF),
    ]


def nights(sweep):
    at = "leagues/{slug}/"
    entries = [{"pilot": p.pk, "mech": p.roster[0].pk, "paid": "cash"} for p in sweep.queued]
    ride = {"mech": sweep.spare.roster[0].pk}
    bout = {"arena": "ishiyama", "type": "grudge", "table": 0, "entries": entries}
    return [
        *reads(MEMBER, at, "queue/", "board/"),
        *reads(STAFF, at, "attendance/", "nights/", "nights/{date}/", "sheets/"),
        Call("POST players/{id}/check-in/", STAFF),
        Call("POST players/{id}/check-out/", OWNER),
        Call("POST pilots/{id}/queue/", OWNER, ride, on=sweep.spare, refused="player_seated"),
        Call("DELETE pilots/{id}/queue/", OWNER, refused="not_queued"),
        Call(f"POST {at}queue/everyone/", STAFF),
        Call(f"POST {at}queue/proposals/", STAFF, {"type": "grudge"}),
        Call(f"POST {at}queue/announce/", STAFF, {"matches": [bout]}),
        Call(f"POST {at}nights/{{date}}/close/", STAFF),
        Call(f"POST {at}nights/{{date}}/reopen/", STAFF, refused="night_open"),
    ]


def seasons(sweep):
    at = "seasons/{id}/"
    return [
        *reads(ACCOUNT, "leagues/{slug}/", "standings/", "standings/stables/", "seasons/"),
        Call(f"GET {at}", MEMBER),
        Call(f"PATCH {at}", ORGANIZER, {"name": "Autumn"}),
        Call(f"GET {at}close/", ORGANIZER),
        Call(f"POST {at}close/", ORGANIZER, {"carry": "pilots"}, refused="matches_unfinished"),
        Call(f"POST {at}reopen/", ORGANIZER, refused="cannot_reopen"),
    ]


def one_shots(sweep):
    at, draw = "one-shots/{id}/", {"arena": "ishiyama", "size": 2}
    build = {"callsign": "X", "design": "H-STOAT", "rolls": {"basic": 1}}
    return [
        Call("GET leagues/{slug}/one-shots/", MEMBER),
        Call("POST leagues/{slug}/one-shots/", STAFF, {"name": "N"}),
        *reads(MEMBER, at, "", "builds/", "matches/", "standings/", "heats/", "seeding/"),
        Call(f"POST {at}builds/", MEMBER, build),
        Call(f"POST {at}matches/", STAFF, {"arena": "ishiyama"}),
        Call(f"POST {at}heats/", STAFF, draw),
        Call(f"POST {at}final/", STAFF, draw),
        Call("GET builds/{id}/", MEMBER),
        Call("POST builds/{id}/fee/", STAFF, {"paid": "cash"}, refused="already_paid"),
        Call("POST builds/{id}/standing-orders/", OWNER, {"style": "sniper"}),
        Call("POST builds/{id}/heat/", STAFF, refused="no_heat"),
        Call("POST builds/{id}/drop-out/", OWNER),
    ]
