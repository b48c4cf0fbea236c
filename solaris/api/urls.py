from django.http import HttpRequest, JsonResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from solaris.api import catalogue, leagues, matches, one_shots, pilots, players, postmatch, stables
from solaris.api.base import Route

ROUTES: dict[str, type[Route]] = {
    "leagues/": leagues.Leagues,
    "leagues/<slug:slug>/": leagues.OneLeague,
    "leagues/<slug:slug>/arenas/": leagues.Arenas,
    "leagues/<slug:slug>/match-types/": leagues.MatchTypes,
    "leagues/<slug:slug>/standings/": leagues.PilotStandings,
    "leagues/<slug:slug>/standings/stables/": leagues.StableStandings,
    "leagues/<slug:slug>/join/": players.Join,
    "leagues/<slug:slug>/players/": players.Players,
    "leagues/<slug:slug>/designs/": catalogue.Designs,
    "leagues/<slug:slug>/designs/import/": catalogue.DesignImport,
    "leagues/<slug:slug>/pilots/": pilots.Pilots,
    "leagues/<slug:slug>/stables/": stables.Stables,
    "leagues/<slug:slug>/matches/": matches.Matches,
    "leagues/<slug:slug>/one-shots/": one_shots.Events,
    "players/<int:pk>/": players.OnePlayer,
    "players/<int:pk>/credits/": players.Credits,
    "players/<int:pk>/ledger/": players.PlayerLedger,
    "designs/<int:pk>/": catalogue.OneDesign,
    "pilots/<int:pk>/": pilots.OnePilot,
    "pilots/<int:pk>/ledger/": pilots.PilotLedger,
    "pilots/<int:pk>/fee/": pilots.PilotFee,
    "pilots/<int:pk>/training/": pilots.PilotTraining,
    "pilots/<int:pk>/standing-orders/": pilots.PilotOrders,
    "pilots/<int:pk>/stable/": stables.PilotStable,
    "pilots/<int:pk>/repairs/": postmatch.Repairs,
    "pilots/<int:pk>/quotes/": postmatch.Quotes,
    "pilots/<int:pk>/purchases/": postmatch.Purchases,
    "pilots/<int:pk>/skill-orders/": postmatch.SkillOrders,
    "pilots/<int:pk>/skill-orders/<int:order_id>/": postmatch.OneSkillOrder,
    "pilots/<int:pk>/record/": postmatch.Record,
    "stables/<int:pk>/": stables.OneStable,
    "stables/<int:pk>/admissions/": stables.Admissions,
    "stables/<int:pk>/removals/": stables.Removals,
    "stables/<int:pk>/handover/": stables.Handover,
    "matches/<int:pk>/": matches.OneMatch,
    "matches/<int:pk>/entries/": matches.Entries,
    "matches/<int:pk>/entries/<int:pilot_id>/": matches.OneEntry,
    "matches/<int:pk>/start/": matches.Start,
    "matches/<int:pk>/cancel/": matches.Cancel,
    "matches/<int:pk>/eliminations/": matches.Eliminations,
    "matches/<int:pk>/finish/": matches.Finishing,
    "matches/<int:pk>/record/": matches.MatchRecord,
    "one-shots/<int:pk>/": one_shots.OneEvent,
    "one-shots/<int:pk>/builds/": one_shots.Builds,
    "one-shots/<int:pk>/matches/": matches.OneShotMatches,
    "one-shots/<int:pk>/standings/": one_shots.EventStandings,
    "builds/<int:pk>/": one_shots.OneBuild,
    "builds/<int:pk>/fee/": one_shots.BuildFees,
    "builds/<int:pk>/standing-orders/": one_shots.BuildOrders,
}


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    detail = "There is no such route. Every route ends with a slash."
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)


urlpatterns = [
    *(path(address, route.as_view()) for address, route in ROUTES.items()),
    re_path("", no_such_route),
]
