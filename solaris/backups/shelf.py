"""The data folder's own backups: their names, and which are kept."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from solaris.backups import archive
from solaris.backups.saving import explained, save_backup
from solaris.data_folder import DRAFT_PREFIX

STAMP = "%Y-%m-%d-%H%M%SZ"
NEWEST_KEPT = 7
MONTHS_KEPT = 12


class Occasion(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


class Kept(NamedTuple):
    made_at: datetime
    path: Path

    def is_whole(self) -> bool:
        with suppress(OSError), self.path.open("rb") as file:
            return archive.is_whole(file)
        return False


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def new_path(name: str, suffix: str = archive.SUFFIX) -> Path:
    with explained(folder()):
        folder().mkdir(mode=0o700, exist_ok=True)
    moment = timezone.now()
    while (path := folder() / f"{name}-{moment:{STAMP}}{suffix}").exists():
        moment += timedelta(seconds=1)
    return path


def keep(occasion: Occasion) -> Path:
    """Make a backup. Nothing is pruned here, as an old one may be about to be restored."""
    path = new_path(occasion)
    save_backup(path)
    return path


def kept(occasion: Occasion) -> list[Kept]:
    """Newest first. A file under any other name is its owner's, and is left alone."""
    found = []
    for path in folder().glob(f"{occasion}-*{archive.SUFFIX}"):
        with suppress(ValueError):
            made_at = datetime.strptime(path.stem, f"{occasion}-{STAMP}").replace(tzinfo=UTC)
            found.append(Kept(made_at, path))
    return sorted(found, reverse=True)


def prune() -> None:
    """Of each occasion, keep the newest few and the first of each of the latest months.

    The rule counts whole files and never their age, so neither damaged ones, a wrong clock nor a
    year in a cupboard can cost the last good backup.
    """
    now = timezone.now()
    for occasion in Occasion:
        whole = [each for each in kept(occasion) if each.made_at <= now and each.is_whole()]
        firsts = {(each.made_at.year, each.made_at.month): each for each in whole}
        for each in set(whole[NEWEST_KEPT:]) - set(list(firsts.values())[:MONTHS_KEPT]):
            each.path.unlink(missing_ok=True)


def discard_drafts() -> None:
    """Those of backups that were cut short. Call it only when none is being made."""
    for path in folder().glob(f"{DRAFT_PREFIX}*"):
        path.unlink(missing_ok=True)
