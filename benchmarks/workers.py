"""Time to an eight-mech match's odds on a real site, with one simulator and with two.

Exits with status 1 if the two disagree, or if a target is missed. The speed-up means something
only with two idle cores.

Run from the checkout: .venv/bin/python benchmarks/workers.py [--runs N]
"""

import argparse
import io
import re
import sys
import time
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from league.catalogue.starter import starter_designs
from tests.live_site import LiveSite

SEATS = 8
SPEED_UP_TARGET = 1.8
MEMORY_TARGET = 200
POLL_SECONDS = 0.1


@dataclass
class Trial:
    seconds: float
    result: Any
    megabytes: list[float]


class Organizer:
    def __init__(self, site: LiveSite) -> None:
        self.site, self.token = site, site.organizer_token()

    def call(self, method: str, path: str, **body: Any) -> Any:
        reply = self.site.api(method, path, self.token, body if method == "POST" else None)
        if reply.status not in (200, 201):
            sys.exit(f"{method} {path} answered {reply.status}: {reply.body}")
        return reply.body

    def fill_match(self) -> int:
        self.call("POST", "leagues/", name="Bench", slug="bench")
        terms = {"arena": "the-jungle", "type": "standard", "mode": "auto"}
        match = int(self.call("POST", "leagues/bench/matches/", **terms)["id"])
        for design in sorted(starter_designs(), key=lambda design: design.points)[:SEATS]:
            names = dict.fromkeys(("name", "callsign", "stable"), design.code)
            given = {"design": design.code, "ability_die": 1, "paid": "cash"}
            pilot = self.call("POST", "leagues/bench/pilots/", **names, **given)
            seat = {"pilot": pilot["id"], "mech": pilot["mechs"][0]["id"], "paid": "cash"}
            self.call("POST", f"matches/{match}/entries/", **seat)
        return match

    def odds(self, match: int, runs: int, seed: str) -> Any:
        simulation = self.call("POST", f"matches/{match}/odds/", runs=runs, seed=seed)["simulation"]
        while simulation["state"] in ("waiting", "running"):
            time.sleep(POLL_SECONDS)
            simulation = self.call("GET", f"simulations/{simulation['id']}/")
        if simulation["state"] != "done":
            sys.exit(f"The odds ended as {simulation['state']}. {simulation['error']}")
        return simulation["result"]


def peak_megabytes(process: psutil.Process) -> float:
    """Where the system keeps no high-water mark, the size just after the work."""
    status = Path(f"/proc/{process.pid}/status")
    mark = re.search(r"VmHWM:\s+(\d+)", status.read_text()) if status.exists() else None
    return (int(mark[1]) * 1024 if mark else process.memory_info().rss) / 1e6


def try_with(simulators: int, runs: int) -> Trial:
    with redirect_stdout(io.StringIO()), LiveSite(simulators=simulators) as site:
        organizer = Organizer(site)
        match = organizer.fill_match()
        # Simulators start on demand, which is not what is being timed.
        organizer.odds(match, min(runs, 100), "warm-up")
        started = time.perf_counter()
        result = organizer.odds(match, runs, "benchmark")
        seconds = time.perf_counter() - started
        return Trial(seconds, result, [peak_megabytes(w) for w in site.workers("simulations")])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=1000, help="duels (default %(default)s)")
    runs = parser.parse_args().runs
    one, two = try_with(1, runs), try_with(2, runs)
    print(f"Odds of an eight-mech match, from {runs:,} duels")
    for name, trial in (("One simulator", one), ("Two simulators", two)):
        sizes = " and ".join(f"{size:.0f} MB" for size in trial.megabytes)
        print(f"{name}: {trial.seconds:.1f} s, {runs / trial.seconds:.1f} duels a second, {sizes}")
    speed_up, peak = one.seconds / two.seconds, max(one.megabytes + two.megabytes)
    print(f"Speed-up: {speed_up:.2f} (target {SPEED_UP_TARGET})")
    print(f"Peak memory of a simulator: {peak:.0f} MB (target under {MEMORY_TARGET})")
    same = one.result == two.result
    print("The results are the same." if same else "THE RESULTS DIFFER.")
    return 0 if same and speed_up >= SPEED_UP_TARGET and peak < MEMORY_TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
