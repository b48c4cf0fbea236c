"""`python -m tests.released.make VERSION` writes a release's fixtures. Never remake old ones."""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from solaris.cli import site


def make(folder):
    site.open_site(site.choose_folder(demo=False), migrate=True)
    from matches.models import DuelRecord
    from solaris.backups.saving import save_backup
    from tests.backups.everything import fill_every_table

    known = fill_every_table()
    folder.mkdir(exist_ok=True)
    save_backup(folder / "site.backup")
    (folder / "known.json").write_text(json.dumps(known, indent=2) + "\n")
    record = DuelRecord.objects.get(pk=known["played"]).record
    (folder / "record.json").write_text(json.dumps(record) + "\n")


if __name__ == "__main__":
    (release,) = sys.argv[1:]
    for name in [name for name in os.environ if name.startswith("SOLARIS_")]:
        del os.environ[name]
    with TemporaryDirectory() as data:
        os.environ.update(SOLARIS_DATA=data, DATABASE_URL="", REDIS_URL="")
        make(Path(__file__).parent / release)
