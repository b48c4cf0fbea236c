import os
import subprocess
import sys

import pytest
from django.conf import settings
from django.db import connection

from tests.live_site import PATIENCE
from tests.races.crowd import CROWD, Crowd


@pytest.fixture(scope="package")
def port(django_db_setup):
    database = str(connection.settings_dict["NAME"])
    with subprocess.Popen(
        [sys.executable, "-m", "tests.races.server", database, str(CROWD), str(PATIENCE)],
        cwd=settings.PACKAGE_DIR.parent,
        env=os.environ | {"SOLARIS_SECRET_KEY": settings.SECRET_KEY, "SOLARIS_SIMULATORS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as server:
        yield int(server.stdout.readline())


@pytest.fixture
def crowd(port):
    return Crowd(port)
