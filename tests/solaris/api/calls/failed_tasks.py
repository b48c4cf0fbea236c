from matches.bulletins import deliveries
from tests.solaris.api.calls import ORGANIZER, Call


def calls(sweep):
    at, message = "leagues/{slug}/failed-tasks/", deliveries(sweep.league).last()
    return [
        Call(f"GET {at}", ORGANIZER),
        Call(f"POST {at}retry/", ORGANIZER, {"kind": "webhook", "id": message.pk}),
    ]
