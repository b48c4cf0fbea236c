"""Who may see and send what."""

from accounts.tokens import revoke_token
from tests.api_client import outcome
from tests.refusals import everything
from tests.solaris.api.calls import Who
from tests.solaris.api.sweep import served

TURNED_AWAY = {Who.ANYONE: 401, Who.ACCOUNT: 404}


def refusal(response):
    return response.json()["code"] if response.status_code >= 400 else None


def test_the_sweep_knows_every_route_and_each_answers_those_who_may_call_it(sweep):
    assert sorted(call.request for call in sweep.calls) == served()
    assert [
        (call.request, response.json())
        for call in sweep.calls
        if refusal(response := sweep.send(call)) != call.refused
    ] == []


def test_everyone_else_is_turned_away_and_changes_nothing(sweep):
    before, let_in = everything(), []
    for call in sweep.calls:
        for who in list(Who)[: call.who]:
            # Not through `sweep.send`, which would undo the evidence.
            response = sweep.caller(call, who).send(call.method, sweep.address(call), call.body)
            if response.status_code != TURNED_AWAY.get(who, 403):
                let_in.append((call.request, who.name, response.status_code))
    assert let_in == []
    assert everything() == before


def test_no_route_shows_a_player_or_an_outsider_anyone_elses_real_name(sweep):
    for who, own in [(Who.ACCOUNT, b"Organizer Realname"), (Who.MEMBER, b"Bob Realname")]:
        for call in sweep.calls:
            if call.who <= who and (who is Who.MEMBER or call.who is who):
                shown = sweep.send(call, who).getvalue()
                assert b"Realname" not in shown.replace(own, b""), call.request


def test_a_login_to_the_pages_is_no_token(store, client):
    client.force_login(store.organizer)
    assert outcome(client.get("/api/v1/leagues/")) == (401, "not_authenticated")


def test_a_revoked_token_is_refused(store, alice):
    revoke_token(actor=store.alice, token_id=store.alice.tokens.get().pk)
    assert outcome(alice.send("GET", "leagues/")) == (401, "authentication_failed")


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
