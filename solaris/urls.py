from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.urls import include, path


def health(request: HttpRequest) -> JsonResponse:
    """Up, and able to reach the database."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse({"status": "ok"})


handler500 = "solaris.unavailable.server_error"
urlpatterns = [
    path("healthz", health),
    path("api/v1/", include("solaris.api.urls")),
    path("", include("solaris.pages.urls")),
]
