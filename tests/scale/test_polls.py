"""A poll that finds nothing new reads the login and one row."""

from matches.assistant.recording import record_step, start_assistant
from matches.online.clocks import pause_clock
from rulebook.table.steps import Activate
from tests.solaris.pages.visitor import Visitor


def test_an_idle_poll_is_cheap_and_tells_only_a_member(store, django_assert_num_queries):
    field = store.pilots("A", "B", "C")
    match = store.start(field)
    start_assistant(actor=store.judge, match=match)
    bout = store.online([store.pilot("D", user=store.bob), store.pilot("E")], card="grudge")
    page, state = match.get_absolute_url(), f"/bouts/{bout.pk}/state/"
    alice, stranger = Visitor(store.alice), Visitor(store.stranger)
    polls = [
        f"{page}?seen={alice.get(page).context['version']}",
        f"{page}assistant/?since={alice.get(f'{page}assistant/').context['since']}",
        f"{state}?seen={alice.get(state).json()['version']}",
    ]
    for poll in polls:
        with django_assert_num_queries(3):
            reply = alice.get(poll)
        assert (reply.status_code, reply.content) == (204, b"")
        assert "no-store" in reply["Cache-Control"]
        assert (stranger.get(poll).status_code, Visitor().get(poll).status_code) == (404, 302)

    record_step(actor=store.judge, match=match, step=Activate(1))
    assert [alice.get(poll).status_code for poll in polls] == [204, 200, 204]
    store.out(match, field[2])
    pause_clock(actor=store.judge, bout=bout, paused=True)
    assert [alice.get(poll).status_code for poll in polls] == [200, 200, 200]
    assert alice.get(f"/matches/{'9' * 30}/?seen=1").status_code == 404
