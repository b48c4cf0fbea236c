"""SQLite in the data folder, or PostgreSQL."""

from typing import Any

from solaris.data_folder import SQLITE_FILE
from solaris.settings.environment import DATA_DIR, checked_url, env

DATABASE_URL = checked_url("DATABASE_URL", "postgres", "postgresql")
_database: dict[str, Any]
if DATABASE_URL:
    _database = env.db_url_config(DATABASE_URL)
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / SQLITE_FILE,
        "OPTIONS": {
            # Taking the write lock up front makes writers queue; upgrading to it makes them fail.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "cached_statements": 1024,  # One match alone uses more than the default of 128.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA temp_store=MEMORY"
            ),
        },
    }
DATABASES = {"default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True} | _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
