"""Orders and workers that meet at one bout."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from league import jobs
from tests.matches.online.playing import job_of
from tests.races.test_at_once import CROWD, REST, at_once
from tests.store import fresh

pytestmark = [pytest.mark.race, pytest.mark.django_db(transaction=True)]


def test_the_same_order_is_stored_once_and_played_once(store):
    field = [store.pilot("Ash", user=store.judge), store.pilot("Birch", user=store.bob)]
    bout = store.online(field, card="grudge")
    pick = {"order": {"type": "pick_initiative", "seat": 1, "dice": 1}, "version": bout.version}
    outcomes = at_once(store, f"bouts/{bout.pk}/orders/", pick)
    assert outcomes == {(202, ""): 1, (409, "order_pending"): REST}

    def deliver(job_id):
        try:
            jobs.run(job_id)
        finally:
            connection.close()

    with ThreadPoolExecutor(CROWD) as workers:
        list(workers.map(deliver, [job_of(bout).pk] * CROWD))
    assert (fresh(bout).version, bout.duel().orders) == (bout.version + 1, [pick["order"]])
