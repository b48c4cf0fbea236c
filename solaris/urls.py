from django.urls import include, path

from solaris.health import health

handler500 = "solaris.unavailable.server_error"
urlpatterns = [
    path("healthz", health),
    path("api/v1/", include("solaris.api.urls")),
    path("", include("solaris.pages.urls")),
]
