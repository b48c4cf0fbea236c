"""What the routes that import a file share."""

from typing import Any, Generic, TypeVar

from rest_framework import serializers as s
from rest_framework.request import Request

from league.access import require_staff
from league.models import League
from solaris.api.base import Body, Route
from solaris.uploads import upload_bytes

Contents = TypeVar("Contents")


class Upload(Body):
    file = s.FileField(allow_empty_file=True)
    preview = s.BooleanField(default=False)
    fingerprint = s.CharField(default="", allow_blank=True, max_length=64)


class ImportRoute(Route, Generic[Contents]):
    """Reads the file ahead of the handler's transaction, which on SQLite stops other writers."""

    purpose: str
    league: League
    contents: Contents

    def read(self, data: bytes) -> Contents:
        raise NotImplementedError

    def initial(self, request: Request, *args: Any, **address: Any) -> None:
        super().initial(request, *args, **address)
        if request.method != "POST":
            return
        self.league = self.fetch(League, slug=address["slug"])
        require_staff(self.member, to=self.purpose)
        # Without a file, the handler's `Upload` refuses the body.
        if request.content_type.lower().startswith("multipart/"):
            for upload in request.FILES.getlist("file")[-1:]:
                self.contents = self.read(upload_bytes(upload))
