from accounts import counters
from accounts.counters import Counters, SharedCounters
from tests.live_site import wait_until
from tests.servers import Redis


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def test_a_count_starts_again_after_its_window_however_often_it_is_added_to():
    clock = Clock()
    counted = Counters(clock)
    assert counted.add("a", 60) == (1, 60)
    clock.now += 59
    assert (counted.add("a", 60), counted.add("b", 60)) == ((2, 1), (1, 60))
    clock.now += 1
    assert counted.add("a", 60) == (1, 60)


def test_a_clock_that_is_set_back_does_not_stretch_a_window():
    clock = Clock()
    counted = Counters(clock)
    counted.add("a", 60)
    clock.now -= 3600
    assert counted.add("a", 60) == (1, 60)


def test_a_flood_of_keys_pushes_out_the_oldest(monkeypatch):
    monkeypatch.setattr(counters, "MOST_KEYS", 10)
    counted = Counters(Clock())
    for key in range(100):
        counted.add(str(key), 60)
    assert (counted.add("99", 60)[0], counted.add("0", 60)[0]) == (2, 1)


def test_processes_share_counts_through_redis_and_count_alone_without_it(caplog):
    def hears_of_the_other(key):
        for _ in range(1000):
            one.add(key, 600)
        wait_until(lambda: int(redis.client().get(f"site:{key}") or 0) == 1000, "a count")
        return wait_until(lambda: other.add(key, 600)[0] > 1000, "the other's count", every=0.3)

    with Redis() as redis:
        one, other = (SharedCounters(redis.url, "site:") for _ in range(2))
        assert hears_of_the_other("before")
        assert 0 < redis.client().ttl("site:before") <= 600

        redis.suspend()
        assert [one.add("stalled", 600)[0] for _ in range(3)] == [1, 2, 3]
        redis.kill()
        one.add("down", 600)
        wait_until(lambda: "counted without Redis" in caplog.text, "the warning")
        assert one.add("down", 600)[0] == 2

        redis.start()
        wait_until(lambda: one.add("probe", 600) and redis.client().get("site:probe"), "Redis")
        assert hears_of_the_other("after")
