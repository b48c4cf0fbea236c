import pytest
from hypothesis import settings

from tests.store import Store

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def store(db):
    return Store()


@pytest.fixture
def rival(store):
    """Another league on the same site, with staff and players of its own."""
    return Store("rival")
