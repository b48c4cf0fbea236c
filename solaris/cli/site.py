"""Opening a site's data, for the commands that use it."""

import gc
import os
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryFile

import django
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

from solaris.cli.console import Refused
from solaris.data_folder import data_folder

DEMO_FOLDER = "demo"
ADDRESS_FILE = "address"


def add_demo_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--demo", action="store_true", help="use the demo league, which has its own data"
    )


def choose_folder(*, demo: bool) -> Path:
    """Point this process and its children at a data folder that can be written."""
    folder = data_folder() / DEMO_FOLDER if demo else data_folder()
    try:
        for each in (data_folder(), folder):
            each.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refused(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set SOLARIS_DATA to a folder that you can write to."
        ) from None
    os.environ["SOLARIS_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "solaris.settings"
    if demo:
        # The demo's password is no secret, so it shares nothing with the real site.
        os.environ.update(SOLARIS_DEMO="1", DATABASE_URL="", REDIS_URL="", SOLARIS_SECRET_KEY="")
    return folder


def open_site(folder: Path, *, migrate: bool) -> None:
    """Set Django up. Without `migrate`, the site must exist and be up to date."""
    django.setup()
    # Another command may be in the middle of migrating.
    with FileLock(folder / "migrate.lock"):
        if migrate:
            call_command("migrate", interactive=False, verbosity=0)
        else:
            _require_migrated(folder)
    gc.freeze()  # What is loaded by now stays, so the collector need not walk it again.


def _require_migrated(folder: Path) -> None:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        where = folder if connection.vendor == "sqlite" else "the database at DATABASE_URL"
        hint = " For the demo, add --demo." if (folder / DEMO_FOLDER).exists() else ""
        raise Refused(f"There is no site in {where} yet; `solaris serve` makes one.{hint}")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Refused("The data is from an older version; `solaris serve` upgrades it.")


def remember_address(folder: Path, address: str) -> None:
    (folder / ADDRESS_FILE).write_text(address)


def last_address(folder: Path) -> str:
    """Where `solaris serve` last ran on this folder, or nothing if it never has."""
    path = folder / ADDRESS_FILE
    return path.read_text() if path.exists() else ""
