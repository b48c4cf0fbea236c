"""Backups, for the site's owner alone: one holds every league and every password's hash."""

from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import FileResponse, HttpRequest
from django.urls import path
from django.utils import timezone

from solaris.backups import BackupError, daily, shelf
from solaris.backups.archive import SUFFIX
from solaris.backups.saving import temporary_backup
from solaris.pages.base import Page


class Backups(Page):
    template = "accounts/backups.html"

    def load(self) -> None:
        self.only(self.actor.is_superuser, "the site's owner")

    def context(self) -> dict[str, Any]:
        return {
            "automatic": daily.applies(),
            "latest": daily.latest(),
            "failure": daily.failure(),
            "folder": shelf.folder(),
            "newest_kept": shelf.NEWEST_KEPT,
            "months_kept": shelf.MONTHS_KEPT,
            "example": file_name(),
            "flag": " --demo" if settings.DEMO else "",
        }


class Download(Backups):
    """A link and not a form, whose transaction would hold up every judge on SQLite."""

    def get(self, request: HttpRequest) -> Any:
        try:
            file = temporary_backup()
        except (BackupError, DatabaseError) as error:
            return self.show(BackupError(f"The backup could not be made. {error}"))
        return FileResponse(
            file, as_attachment=True, filename=file_name(), content_type="application/octet-stream"
        )


def file_name() -> str:
    return f"solaris-{timezone.now().astimezone():%Y-%m-%d}{SUFFIX}"


urlpatterns = [
    path("backups/", Backups.as_view(), name="backups"),
    path("backups/download/", Download.as_view(), name="backup-download"),
]
