"""What the server and a request can tell of where phones find the site."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest

from league.addresses import Whereabouts, tidy_address
from league.models import League
from rulebook.errors import RuleBroken


def whereabouts(league: League, request: HttpRequest) -> Whereabouts:
    """For links shown to the one who asked. It trusts their Host header, so never for e-mail."""
    live = []
    asked_at = f"{request.scheme}://{request.get_host()}"
    for address in (settings.PHONE_URL, asked_at, *settings.OTHER_PHONE_URLS):
        with suppress(RuleBroken):
            live.append(tidy_address(address))
    return Whereabouts(league, list(dict.fromkeys(live)))
