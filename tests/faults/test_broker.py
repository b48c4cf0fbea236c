"""The site takes matches while Redis is away, and plays them when it is back."""

import shutil
import socket
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from tests.faults.evening import Evening
from tests.live_site import LiveSite, wait_until

pytestmark = [
    pytest.mark.live,
    pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server"),
]


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def site(port):
    """Not yet started, so that each test decides whether Redis is there first."""
    return LiveSite(env={"REDIS_URL": f"redis://127.0.0.1:{port}/0"})


@contextmanager
def redis_on(port, folder):
    log = folder / "redis.log"
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--logfile", log]
    with subprocess.Popen(["redis-server", *options], cwd=folder) as server:
        try:
            wait_until(lambda: log.exists() and "Ready to accept" in log.read_text(), "Redis")
            yield psutil.Process(server.pid)
        finally:
            server.kill()


def test_a_match_started_while_redis_is_down_is_played_when_it_comes_up(site, port, tmp_path):
    with site:
        evening = Evening(site)
        match = evening.fill_match()
        evening.start(match)
        assert evening.status(match) == "running"
        assert "queue is unreachable" in site.output
        with redis_on(port, tmp_path):
            evening.assert_finishes_and_pays_once(match)


def test_a_redis_that_has_stalled_does_not_hang_the_request(site, port, tmp_path):
    with redis_on(port, tmp_path) as redis, site:
        evening = Evening(site)
        match = evening.fill_match()
        redis.suspend()
        evening.start(match)
        assert evening.status(match) == "running"
        redis.resume()
        evening.assert_finishes_and_pays_once(match)
