"""Counting failed logins."""

from contextlib import suppress
from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from django.db import IntegrityError


class Lockouts(AxesDatabaseHandler):
    def user_login_failed(self, *args: Any, **kwargs: Any) -> None:
        # Axes raises this if a good login clears the count just as a failure is added to it.
        with suppress(IntegrityError):
            super().user_login_failed(*args, **kwargs)
