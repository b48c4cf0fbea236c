"""An online match loses nothing, and plays nothing twice, whatever befalls the site."""

import time

import psutil
import pytest

from tests.faults.database import Database
from tests.live_site import LiveSite, wait_until

pytestmark = pytest.mark.live


def freezes_between_writes(worker, database):
    """A worker frozen in mid-write would keep every request waiting."""
    worker.resume()
    time.sleep(0.01)
    worker.suspend()
    wait_until(lambda: worker.status() == psutil.STATUS_STOPPED, "a halt", every=0)
    return not database.is_being_written()


def test_orders_that_were_taken_before_everything_was_killed_are_played_once():
    with LiveSite() as site:
        token = site.organizer_token()

        def call(method, route, **body):
            reply = site.api(method, route, token, body or None)
            assert reply.status < 300, reply
            return reply.body

        call("POST", "leagues/", name="Faults", slug="faults")
        bill = {"arena": "ishiyama", "type": "grudge", "mode": "online", "start_at": 2}
        match = f"matches/{call('POST', 'leagues/faults/matches/', **bill)['id']}/"
        (own,) = call("GET", "leagues/faults/players/")["results"]
        for who in ({"callsign": "Ash", "player": own["id"]}, {"callsign": "Birch", "name": "B"}):
            pilot = call("POST", "leagues/faults/pilots/", **who, design="H-STOAT", paid="cash")
            seat = {"pilot": pilot["id"], "mech": pilot["mechs"][0]["id"], "paid": "cash"}
            bout = f"bouts/{call('POST', f'{match}entries/', **seat)['bout']}/"
        wait_until(lambda: not call("GET", bout)["seats"][1]["awaited"], "the autopilot's pick")

        worker, version = site.worker(), call("GET", bout)["version"]
        wait_until(lambda: freezes_between_writes(worker, Database(site)), "an idle worker")
        orders = [{"type": "pick_initiative", "seat": 1, "dice": 2}, {"type": "call_time"}]
        for order in orders:
            call("POST", f"{bout}orders/", order=order, version=version)
        call("POST", f"{bout}handover/", seat=1)
        site.process.kill()
        site.process.wait()
        worker.kill()
        site.start()

        wait_until(lambda: call("GET", match)["status"] == "finished", "the match to finish")
        played = call("GET", f"{bout}record/")["orders"]
        assert [order for order in played if order in orders] == orders
        assert [row["state"] for row in call("GET", f"{bout}orders/")["results"]] == ["done"] * 2
        assert call("GET", f"{bout}dice/")["verdict"] == "verified"
        assert call("GET", match)["revision"] == 1
