"""Every route. Each module lists its own addresses."""

from django.http import HttpRequest, JsonResponse
from django.urls import re_path
from django.views.decorators.csrf import csrf_exempt

from solaris.api import (
    accounts,
    arenas,
    calendar,
    candidates,
    catalogue,
    corrections,
    duels,
    files,
    heats,
    invitations,
    leagues,
    maps,
    matches,
    nights,
    one_shots,
    pilots,
    players,
    postmatch,
    queue,
    refunds,
    replays,
    results,
    seasons,
    sheets,
    stables,
    standings,
    webhook,
)

ROUTES = [
    *accounts.urlpatterns,
    *arenas.urlpatterns,
    *calendar.urlpatterns,
    *candidates.urlpatterns,
    *catalogue.urlpatterns,
    *corrections.urlpatterns,
    *duels.urlpatterns,
    *files.urlpatterns,
    *heats.urlpatterns,
    *invitations.urlpatterns,
    *leagues.urlpatterns,
    *maps.urlpatterns,
    *matches.urlpatterns,
    *nights.urlpatterns,
    *one_shots.urlpatterns,
    *pilots.urlpatterns,
    *players.urlpatterns,
    *postmatch.urlpatterns,
    *queue.urlpatterns,
    *refunds.urlpatterns,
    *replays.urlpatterns,
    *results.urlpatterns,
    *seasons.urlpatterns,
    *sheets.urlpatterns,
    *stables.urlpatterns,
    *standings.urlpatterns,
    *webhook.urlpatterns,
]


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    detail = "There is no such route. Every route ends with a slash."
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)


urlpatterns = [*ROUTES, re_path("", no_such_route)]
