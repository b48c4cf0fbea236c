"""The checks and locks on the way into a database. Commands that use none never load this."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import django
from django.conf import settings
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from solaris.backups import BackupError, schema, shelf
from solaris.backups.presence import others_are_present, stay_present
from solaris.cli.console import Refused, note
from solaris.data_folder import DEMO_FOLDER, SERVE_LOCK

OPENING_LOCK = int.from_bytes(b"solaris")


def open_up_to_date(folder: Path, *, migrate: bool) -> None:
    with _turn_to_open(folder):
        applied = _applied_migrations()
        if not (applied or migrate):
            raise _no_site(folder)
        if applied != schema.known():
            if not migrate:
                raise Refused(f"The data is from an older version; {_migrator()} upgrades it.")
            if applied and connection.vendor == "sqlite":
                _back_up_before_upgrade()
            schema.migrate()
        stay_present()


def open_as_it_is(folder: Path) -> None:
    """For a backup, which may be of a site that this version has not upgraded yet."""
    with _turn_to_open(folder):
        if not _applied_migrations():
            raise _no_site(folder)
        stay_present()


@contextmanager
def alone_with_site(folder: Path) -> Iterator[None]:
    """Refuse a running site, and make any command that starts meanwhile wait."""
    running = Refused(
        "The site is running, so nothing is changed. Stop it first, with Ctrl-C in its window; "
        "on a server, stop its workers and its scheduler too."
    )
    try:
        serving = FileLock(folder / SERVE_LOCK).acquire(blocking=False)
    except Timeout:
        raise running from None
    with serving, _turn_to_open(folder):
        if others_are_present():
            raise running
        yield


@contextmanager
def _turn_to_open(folder: Path) -> Iterator[None]:
    """Another command, perhaps on another machine, may be migrating or restoring."""
    django.setup()
    with FileLock(folder / "migrate.lock"):
        if connection.vendor == "sqlite":
            yield
            return
        for limit in ("lock", "statement", "idle_in_transaction_session"):
            connection.cursor().execute(f"SET {limit}_timeout = 0")
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [OPENING_LOCK])
        try:
            yield
        finally:
            connection.close()  # The lock and the lifted limits go with it.


def _applied_migrations() -> set[str]:
    try:
        applied = schema.applied()
    except DatabaseError as error:
        if type(error.__cause__) is not sqlite3.DatabaseError:  # Its subclasses are milder.
            raise
        raise Refused(
            f"The database cannot be used: {error}. `solaris restore FILE` brings a backup back; "
            f"the automatic ones are in {shelf.folder()}"
        ) from None
    if applied - schema.known():
        raise Refused(
            f"The data is from a newer version of Solaris than this one ({version('solaris')}). "
            "Install the newer version again; nothing is changed."
        )
    return applied


def _back_up_before_upgrade() -> None:
    try:
        path = shelf.keep(shelf.Occasion.UPGRADE)
    except BackupError as error:
        raise Refused(
            f"The data was not upgraded, as it must be backed up first. {error}"
        ) from None
    note(f"Upgrading the data. It is saved as it was in {path}")


def place_of(folder: Path) -> str:
    return str(folder) if connection.vendor == "sqlite" else "the database at DATABASE_URL"


def _no_site(folder: Path) -> Refused:
    hint = " For the demo, add --demo." if (folder / DEMO_FOLDER).exists() else ""
    return Refused(f"There is no site in {place_of(folder)} yet; {_migrator()} makes one.{hint}")


def _migrator() -> str:
    return "`solaris migrate`" if settings.HOSTED else "`solaris serve`"
