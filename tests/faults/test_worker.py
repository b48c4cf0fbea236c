"""An auto match finishes and pays exactly once, whatever befalls the worker."""

import json
import time

import psutil
import pytest

from tests.faults.evening import Evening
from tests.live_site import LiveSite, wait_until

pytestmark = pytest.mark.live
MOST_MATCHES = 20


@pytest.fixture
def evening():
    with LiveSite() as site:
        yield Evening(site)


def freeze_the_worker(evening, *, paying):
    """Step the worker through a job until it is caught in the duel, or else in the payout.

    A step may overshoot on a busy machine, and then another match is played.
    """
    worker, database = evening.site.worker(), evening.database
    for _ in range(MOST_MATCHES):
        match = evening.fill_match()
        evening.start(match)

        def step(match=match):
            worker.resume()
            time.sleep(0.002)
            worker.suspend()
            wait_until(lambda: worker.status() == psutil.STATUS_STOPPED, "a halt", every=0)
            state = database.job_state(match)
            if state == "running" and database.is_being_written() == paying:
                return "caught"
            return state in ("done", "failed")

        if wait_until(step, "the worker to take the job", every=0) == "caught":
            return match, worker
        worker.resume()
    pytest.fail("The worker was never caught at its job.")


def test_the_worker_plays_a_match_whose_record_verifies(evening, tmp_path):
    match = evening.fill_match()
    evening.start(match)
    evening.assert_finishes_and_pays_once(match)
    (tmp_path / "record").write_text(json.dumps(evening.record(match)))
    assert evening.site.command("verify", tmp_path / "record").returncode == 0
    assert evening.site.output.endswith("Press Ctrl-C to stop.\n")


@pytest.mark.parametrize("paying", [False, True], ids=["in mid-duel", "in mid-payout"])
def test_a_killed_worker_is_replaced_and_its_match_pays_once(evening, paying):
    match, worker = freeze_the_worker(evening, paying=paying)
    worker.kill()
    evening.assert_finishes_and_pays_once(match)
    assert "being started again" in evening.site.output


def test_a_match_in_hand_when_everything_is_killed_finishes_after_a_restart(evening):
    match, worker = freeze_the_worker(evening, paying=False)
    evening.site.process.kill()
    evening.site.process.wait()
    worker.kill()
    evening.site.start()
    evening.assert_finishes_and_pays_once(match)
