"""Who may see and send what."""

from accounts.tokens import revoke_token
from tests.api_client import Api, outcome
from tests.refusals import everything
from tests.solaris.api.sweep import WRITES, Sweep

OPEN_TO_ANY_ACCOUNT = {
    "leagues/",
    "leagues/<slug:slug>/join/",
    "leagues/<slug:slug>/standings/",
    "leagues/<slug:slug>/standings/stables/",
}
IMPORT = "leagues/<slug:slug>/designs/import/"


def test_every_route_needs_a_token(store, client):
    sweep = Sweep(store)
    client.force_login(store.organizer)
    assert {
        outcome(client.generic(method, f"/api/v1/{sweep.address(pattern)}"))
        for method, pattern, _ in sweep.requests()
    } == {(401, "not_authenticated")}


def test_a_revoked_token_is_refused(store, alice):
    revoke_token(actor=store.alice, token_id=store.alice.tokens.get().pk)
    assert outcome(alice.send("GET", "leagues/")) == (401, "authentication_failed")


def test_another_leagues_organizer_finds_nothing(store, rival):
    sweep, outsider = Sweep(store), Api(rival.organizer)
    assert {
        outcome(outsider.send(method, sweep.address(pattern), body))
        for method, pattern, body in sweep.requests()
        if pattern not in {*OPEN_TO_ANY_ACCOUNT, IMPORT}
    } == {(404, "not_found")}


def test_a_player_changes_nothing_that_is_not_theirs(store, bob):
    sweep = Sweep(store)
    store.enter(sweep.open, store.pilot("D"))
    their_own = {"leagues/<slug:slug>/pilots/", "one-shots/<int:pk>/builds/"}
    before = everything()
    accepted = {
        pattern
        for method, pattern, body in sweep.requests(WRITES)
        if pattern not in their_own
        and bob.send(method, sweep.address(pattern), body).status_code not in (400, 403)
    }
    assert accepted == {"leagues/<slug:slug>/join/", "pilots/<int:pk>/quotes/"}
    assert everything() == before


def test_no_route_shows_a_player_anyone_elses_real_name(store, bob):
    sweep = Sweep(store)
    for method, pattern, _ in sweep.requests(["GET"]):
        shown = bob.send(method, sweep.address(pattern)).content.decode()
        assert "Realname" not in shown.replace("Bob Realname", ""), pattern


def test_only_staff_send_fees_and_dice(store, alice):
    pilot = store.pilot("A", user=store.alice)
    store.play([pilot, *store.pilots("B", "C")])
    new = {"callsign": "New", "design": "H-STOAT"}
    entry = {"pilot": pilot.pk, "mech": pilot.roster[0].pk, "paid": "cash"}
    for route, body in [
        ("leagues/store/pilots/", new | {"paid": "cash"}),
        ("leagues/store/pilots/", new | {"ability_die": 1}),
        (f"pilots/{pilot.pk}/record/", {"dice": [1]}),
        (f"matches/{store.announce().pk}/entries/", entry),
    ]:
        assert outcome(alice.send("POST", route, body)) == (403, "staff_only")
