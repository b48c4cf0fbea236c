"""Where a site keeps its database, its secret key and its task queue."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("SOLARIS_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("solaris", False)


def secret_key(folder: Path) -> str:
    """Made on first use and then kept, so that logins outlive restarts and upgrades."""
    path = folder / "secret-key"
    if not path.exists():
        with NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        # Linking fails if another process got there first, and never shows half a file.
        with suppress(FileExistsError):
            os.link(draft.name, path)
        Path(draft.name).unlink()
    return path.read_text().strip()
