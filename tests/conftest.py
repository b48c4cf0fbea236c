import random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tests.store import Store

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def the_same_dice_every_run(request, monkeypatch):
    """Pilots' secrets and matches' seeds, drawn from the test's name. Live sites draw their own."""
    draw = random.Random(request.node.nodeid)
    seeded = SimpleNamespace(token_hex=lambda size: draw.randbytes(size).hex())
    monkeypatch.setattr("league.models.pilots.secrets", seeded)


@pytest.fixture
def store(db):
    return Store()


@pytest.fixture
def rival(store):
    """Another league on the same site, with staff and players of its own."""
    return Store("rival")
