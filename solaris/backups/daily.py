"""The daily backup of a site on SQLite, made by a thread of `solaris serve`.

It is no job: it must hold up no worker, and must report even when the database cannot be written.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from accounts.models import User
from solaris.backups import BackupError, shelf

EVERY = timedelta(days=1)
LOOK_SECONDS = 60
RETRY_SECONDS = 600

logger = logging.getLogger(__name__)
_failure = ""


def applies() -> bool:
    return connection.vendor == "sqlite"


def failure() -> str:
    """Why the latest attempt failed, if it did."""
    return _failure


def latest() -> shelf.Kept | None:
    """One that is dated after now was made under a wrong clock, and does not count."""
    now = timezone.now()
    return next((each for each in shelf.kept(shelf.Occasion.DAILY) if each.made_at <= now), None)


def back_up_if_due() -> None:
    global _failure
    try:
        last = latest()
        if (last is None or timezone.now() - last.made_at >= EVERY) and User.objects.exists():
            shelf.discard_drafts()
            shelf.keep(shelf.Occasion.DAILY)
            shelf.prune()
    except (BackupError, DatabaseError, OSError) as error:
        _failure = str(error)
        logger.error("The daily backup failed. %s", error)
    else:
        _failure = ""


@contextmanager
def daily_backups() -> Iterator[None]:
    """It looks at once, as a laptop may be on for one evening a week, and then by the calendar."""
    stopping = threading.Event()

    def watch() -> None:
        while not stopping.is_set():
            back_up_if_due()
            connection.close()
            stopping.wait(RETRY_SECONDS if _failure else LOOK_SECONDS)

    if applies():
        threading.Thread(target=watch, name="backups", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
