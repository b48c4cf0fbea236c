"""A league run through a live site's HTTP API."""

from itertools import count

from tests.faults.database import Database
from tests.live_site import wait_until

FIELD = ["H-PIPIT", "H-EARWIG", "H-HATPIN", "H-STOAT"]
# The Jungle pays 150% of the standard purse's 60, 45, 40 and 35 stones.
PURSE = [90, 67, 60, 52]


class Evening:
    def __init__(self, site):
        self.site = site
        self.database = Database(site)
        self._token = site.organizer_token()
        self._numbers = count(1)
        self._call("POST", "leagues/", name="Faults", slug="faults")

    def _call(self, method, path, **body):
        reply = self.site.api(method, path, self._token, body if method == "POST" else None)
        assert reply.status in (200, 201), reply
        return reply.body

    def fill_match(self):
        """An auto match with new pilots in its seats."""
        terms = {"arena": "the-jungle", "type": "standard", "mode": "auto"}
        match = self._call("POST", "leagues/faults/matches/", **terms)["id"]
        for design in FIELD:
            name = f"Pilot {next(self._numbers)}"
            who = {"name": name, "callsign": name, "stable": name, "design": design}
            pilot = self._call("POST", "leagues/faults/pilots/", **who, paid="cash")
            seat = {"pilot": pilot["id"], "mech": pilot["mechs"][0]["id"]}
            self._call("POST", f"matches/{match}/entries/", **seat, paid="cash")
        return match

    def start(self, match):
        self._call("POST", f"matches/{match}/start/")

    def ask_odds(self, match, runs):
        self._call("POST", f"matches/{match}/odds/", runs=runs)

    def status(self, match):
        return self._call("GET", f"matches/{match}/")["status"]

    def record(self, match):
        return self._call("GET", f"matches/{match}/record/")

    def assert_finishes_and_pays_once(self, match):
        wait_until(lambda: self.status(match) == "finished", "the match to finish")
        placings = self._call("GET", f"matches/{match}/")["placings"]
        assert len(placings) == len(FIELD)
        for row in placings:
            purses = self.database.query(
                "SELECT amount FROM league_ledgerentry"
                f" WHERE cause = 'purse' AND account = 'stones' AND pilot_id = {row['pilot']}"
            )
            assert purses == [(PURSE[row["place"] - 1],)]
        assert self.database.query(
            f"SELECT count(*) FROM matches_result WHERE match_id = {match}"
        ) == [(1,)]
        audit = self.site.command("audit")
        assert audit.returncode == 0, audit.stderr
