"""What pages and the API answer while the database is away or busy."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from league.outages import is_outage

RETRY_AFTER_SECONDS = 5
DETAIL = "The site cannot use its database just now. Try again in a moment."


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the error, whether a view or middleware raised it."""
    if not is_outage(sys.exception()):
        return defaults.server_error(request)
    status, headers = HTTPStatus.SERVICE_UNAVAILABLE, {"Retry-After": str(RETRY_AFTER_SECONDS)}
    response: HttpResponse
    if request.path.startswith("/api/v1/") or request.path == "/healthz":
        body = {"code": "unavailable", "detail": DETAIL}
        response = JsonResponse(body, status=status, headers=headers)
    else:
        # Without the request, as looking up its user would need the database.
        response = HttpResponse(render_to_string("503.html"), status=status, headers=headers)
        if request.method == "GET":  # Nobody is at the keyboard of a wall board.
            response["Refresh"] = RETRY_AFTER_SECONDS
    add_never_cache_headers(response)
    return response
