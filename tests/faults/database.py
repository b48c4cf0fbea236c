"""A live site's database, seen from outside its processes."""

import sqlite3
from contextlib import closing

import psycopg


class Database:
    def __init__(self, site):
        self._url = site.env.get("DATABASE_URL")
        self._file = site.data / "solaris.sqlite3"

    def query(self, sql, wait=30):
        if self._url:
            connection = psycopg.connect(self._url, autocommit=True)
        else:
            connection = sqlite3.connect(self._file, timeout=wait, isolation_level=None)
        with closing(connection):
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def job_state(self, match):
        """None if a frozen process holds the file in a way that keeps readers out."""
        try:
            return self.query(f"SELECT state FROM league_job WHERE subject_id = {match}", 0)[0][0]
        except sqlite3.OperationalError:
            return None

    def is_being_written(self):
        if self._url:
            writers = (
                "pg_stat_activity WHERE datname = current_database() AND backend_xid IS NOT NULL"
            )
            return bool(self.query(f"SELECT pid FROM {writers}"))
        try:
            self.query("BEGIN IMMEDIATE", wait=0)
        except sqlite3.OperationalError:
            return True
        return False
