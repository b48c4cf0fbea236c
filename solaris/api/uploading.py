"""What the routes that import a file share."""

from typing import Any, Generic, TypeVar

from rest_framework import serializers as s
from rest_framework.request import Request

from league.access import require_staff
from league.models import League
from solaris.api.base import Body, Route
from solaris.uploads import as_one_file

Contents = TypeVar("Contents")


class Upload(Body):
    file = s.FileField(allow_empty_file=True)
    preview = s.BooleanField(default=False, help_text="Say what it would do, and keep nothing.")
    fingerprint = s.CharField(
        default="",
        allow_blank=True,
        max_length=64,
        help_text="A preview's, for a 409 unless it would still do the same.",
    )


class ImportRoute(Route, Generic[Contents]):
    """Reads the file ahead of the handler's transaction, which on SQLite stops other writers."""

    purpose: str
    league: League
    contents: Contents

    def read(self, data: bytes) -> Contents:
        raise NotImplementedError

    @property
    def takes_several(self) -> bool:
        return False

    def initial(self, request: Request, *args: Any, **address: Any) -> None:
        super().initial(request, *args, **address)
        if request.method != "POST":
            return
        self.league = self.fetch(League, slug=address["slug"])
        require_staff(self.member, to=self.purpose)
        # Without a file, the handler's `Upload` refuses the body.
        is_multipart = request.content_type.lower().startswith("multipart/")
        if is_multipart and (uploads := request.FILES.getlist("file")):
            self.contents = self.read(as_one_file(uploads if self.takes_several else uploads[-1:]))
