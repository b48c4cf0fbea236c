"""A short way to answer the polls that a room full of phones makes most."""

from http import HTTPStatus
from typing import Any

from django.db.models import BigIntegerField
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers

from solaris.pages.base import Page


class Followed(Page):
    """A poll that finds nothing new is answered from one query, without loading the page's rows."""

    asks_with = "seen"

    def version_at_a_glance(self, pk: int) -> str | None:
        """What `version` would say to a member, or None to take the long way round."""
        raise NotImplementedError

    def dispatch(self, request: HttpRequest, *args: Any, **address: Any) -> HttpResponseBase:
        seen = request.GET.get(self.asks_with) if request.method == "GET" else None
        if (
            seen
            and request.user.is_authenticated
            and address["pk"] <= BigIntegerField.MAX_BIGINT
            and seen == self.version_at_a_glance(address["pk"])
        ):
            response = HttpResponse(status=HTTPStatus.NO_CONTENT)
            add_never_cache_headers(response)
            return response
        return super().dispatch(request, *args, **address)
