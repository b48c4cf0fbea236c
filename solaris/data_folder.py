"""Where a site keeps its database, its secret key and its task queue."""

import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from filelock import FileLock
from platformdirs import user_data_path

SQLITE_FILE = "solaris.sqlite3"


def data_folder() -> Path:
    chosen = os.environ.get("SOLARIS_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("solaris", False)


def secret_key(folder: Path) -> str:
    """Made on first use and then kept, so that logins outlive restarts and upgrades."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists():
            # A temporary file is private to its owner, and a rename never shows half of it.
            with NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(path)
    return path.read_text().strip()
