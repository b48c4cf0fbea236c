"""`solaris backup` and `solaris restore`, and other versions' data."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from solaris.backups.archive import Archive
from solaris.data_folder import SQLITE_FILE
from tests.live_site import PATIENCE, _fresh_database, _migrated, plain_environment, run_solaris
from tests.released import RELEASES
from tests.solaris.cli.outcomes import refused, succeeded

BACKUP = RELEASES[-1] / "site.backup"


def run_later_version(*arguments, env):
    command = [sys.executable, "-m", "tests.backups.later_version", *map(str, arguments)]
    root = Path(__file__).parents[2]
    return subprocess.run(
        command, env=env, cwd=root, capture_output=True, text=True, timeout=PATIENCE
    )


def manifest_of(path):
    with path.open("rb") as file:
        return Archive(file).manifest


@pytest.fixture
def laptop(tmp_path):
    """An empty site on SQLite."""
    (folder := tmp_path / "laptop").mkdir()
    shutil.copy(_migrated(), folder)
    return folder


@pytest.fixture
def either(laptop):
    """An empty site's environment, on the database that the tests run on."""
    env = plain_environment(laptop)
    if url := os.environ.get("DATABASE_URL"):
        with _fresh_database(url, _migrated(url)) as own:
            yield env | {"DATABASE_URL": own}
    else:
        yield env


def query(env, sql):
    url, path = env.get("DATABASE_URL"), Path(env["SOLARIS_DATA"]) / SQLITE_FILE
    with closing(psycopg.connect(url) if url else sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


@pytest.mark.live
def test_a_later_version_restores_todays_backup_and_today_refuses_its_data(either, laptop):
    env = either | {"SOLARIS_SECRET_KEY": "another"}
    done = run_later_version("restore", BACKUP, env=env)
    said = succeeded(done)
    (saved,) = laptop.glob("backups/before-restore-*")
    assert str(saved) in said
    assert manifest_of(saved).tables["accounts_user"].rows == 0
    assert f"set SOLARIS_SECRET_KEY to the key in {laptop / 'secret-key'}" in done.stderr
    assert (laptop / "secret-key").read_text() == manifest_of(BACKUP).secret_key
    mottoes = query(env, "SELECT motto FROM league_league ORDER BY id")
    assert mottoes == [("store",), ("hexes",), ("inches",)]
    assert "from a newer version" in refused(run_solaris("serve", "--port", 0, env=env))


@pytest.mark.sqlite
def test_an_upgrade_is_backed_up_first_and_can_be_gone_back_on(laptop, tmp_path):
    env, newer = plain_environment(laptop), tmp_path / "newer.backup"
    assert "they own the site" in succeeded(run_later_version("organizer", "ann", env=env))
    (before,) = laptop.glob("backups/before-upgrade-*")
    assert "league.motto" not in manifest_of(before).migrations
    assert before.stat().st_mode & 0o077 == 0

    succeeded(run_later_version("backup", newer, env=env))
    assert "made by a newer version" in refused(run_solaris("restore", newer, env=env))
    succeeded(run_solaris("restore", before, env=env))
    assert query(env, "SELECT username FROM accounts_user") == []
    (aside,) = laptop.glob("backups/unreadable-*")
    assert query({"SOLARIS_DATA": aside}, "SELECT username FROM accounts_user") == [("ann",)]


@pytest.mark.sqlite
def test_a_corrupt_database_is_put_aside_and_replaced(laptop):
    env, ruin = plain_environment(laptop), b"ruin" * 5000
    (laptop / SQLITE_FILE).write_bytes(ruin)
    assert "solaris restore" in refused(run_solaris("audit", env=env))
    succeeded(run_solaris("restore", BACKUP, env=env))
    assert [each.read_bytes() for each in laptop.glob(f"backups/*/{SQLITE_FILE}")] == [ruin]
    assert query(env, "SELECT count(*) FROM league_league") == [(3,)]


@pytest.mark.sqlite
def test_no_other_file_is_overwritten_nor_a_database_in_use(laptop):
    env, database = plain_environment(laptop), laptop / SQLITE_FILE
    before = database.read_bytes()
    assert "is not a Solaris backup" in refused(run_solaris("backup", database, env=env))
    with closing(sqlite3.connect(database)) as worker:
        worker.execute("SELECT count(*) FROM league_job")
        assert "is running" in refused(run_solaris("restore", BACKUP, env=env))
    assert database.read_bytes() == before
