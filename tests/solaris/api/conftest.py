import pytest

from tests.api_client import Api


@pytest.fixture
def organizer(store):
    return Api(store.organizer)


@pytest.fixture
def judge(store):
    return Api(store.judge)


@pytest.fixture
def alice(store):
    return Api(store.alice)


@pytest.fixture
def bob(store):
    return Api(store.bob)
