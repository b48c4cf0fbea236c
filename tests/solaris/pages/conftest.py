import pytest

from tests.solaris.pages.visitor import Visitor


@pytest.fixture
def judge(store):
    return Visitor(store.judge)


@pytest.fixture
def organizer(store):
    return Visitor(store.organizer)


@pytest.fixture
def alice(store):
    return Visitor(store.alice)


@pytest.fixture
def bob(store):
    return Visitor(store.bob)
