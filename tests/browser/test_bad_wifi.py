import pytest

pytestmark = [pytest.mark.browser, pytest.mark.live]


def test_a_send_that_fails_or_stalls_says_so_and_a_retry_acts_once(site, phones):
    desk = phones()
    league = desk.found_league("Friday Fights")
    desk.open(f"{league}players/")
    desk.link("Olive Organizer")
    here = f"**{desk.path}"

    desk.choose("paid by", "Cash")
    desk.page.context.set_offline(True)
    desk.press("Record the payment")
    desk.sees("That did not get through")
    desk.page.context.set_offline(False)
    desk.send("Try again")
    desk.sees("Paid up for 1 match.")

    def lose_the_reply(route):
        request = route.request
        route.fetch(url=site.url + desk.path, headers=request.all_headers() | {"origin": site.url})
        route.abort()

    desk.choose("paid by", "Card")
    desk.page.route(here, lose_the_reply, times=1)
    desk.press("Record the payment")
    desk.sees("That did not get through")
    token = site.organizer_token("olive")
    assert site.api("GET", desk.path[1:], token).body["credits"] == 2
    desk.send("Try again")
    desk.sees("Paid up for 2 matches.")

    desk.choose("paid by", "Cash")
    desk.page.route(here, lambda route: None, times=1)
    desk.press("Record the payment")
    desk.sees("Still sending")
    desk.send("Try again")
    desk.sees("Paid up for 3 matches.")
    assert site.api("GET", desk.path[1:], token).body["fees"] == 300
