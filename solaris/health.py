"""`/healthz`, which proxies and `solaris health` ask."""

from http import HTTPStatus

from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from accounts.models import User


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """The broker has no say, as the site is of use without it."""
    try:
        User.objects.exists()  # `SELECT 1` would pass on a database that had lost its tables.
    except DatabaseError:
        return JsonResponse({"status": "no_database"}, status=HTTPStatus.SERVICE_UNAVAILABLE)
    return JsonResponse({"status": "ok"})
