"""Standings, pilot, desk and board, in a league of 1,000 pilots and in one ten times its size.

Exits with status 1 if a target is missed, or if either league fails its audit.

Run from the checkout: .venv/bin/python benchmarks/pages.py [--only SET-UP] [--rounds N]
"""

import argparse
import sys
import time
from collections import defaultdict
from contextlib import closing
from http.client import HTTPConnection

from benchmarks.scale.sites import SET_UPS, BigSite, add_options, p50_and_p95, set_up

GROWTH = 10
RATIO_TARGET = 1.5
P95_TARGET = 50
WARM_UP_ROUNDS = 10  # Enough for each of the server's threads to have opened its connection.


def pages_of(site: BigSite) -> dict[str, str]:
    cast = site.cast
    league = f"/leagues/{cast['league']}/"
    return {
        "Standings": f"{league}standings/",
        "Standings, last page": f"{league}standings/?page={site.pilots // 50}",
        "Standings, by stable": f"{league}standings/?by=stable",
        "Pilot": f"/pilots/{cast['regular']}/",
        "Pilot, the veteran": f"/pilots/{cast['veteran']}/",
        "Desk": league,
        "Board": f"{league}board/",
    }


def time_page(site: BigSite, line: HTTPConnection, address: str) -> float:
    began = time.perf_counter()
    line.request("GET", address, headers={"Cookie": site.cast["judge"]})
    reply = line.getresponse()
    reply.read()
    if reply.status != 200:
        sys.exit(f"{address} answered {reply.status}:\n{site.output}")
    return time.perf_counter() - began


def compare(small: BigSite, large: BigSite, rounds: int) -> bool:
    """The two take turns at every request, so that a busy machine slows both alike."""
    times: dict[tuple[str, BigSite], list[float]] = defaultdict(list)
    with (
        closing(HTTPConnection("127.0.0.1", small.port)) as one,
        closing(HTTPConnection("127.0.0.1", large.port)) as other,
    ):
        for _ in range(WARM_UP_ROUNDS + rounds):
            for name in pages_of(small):
                for site, line in ((small, one), (large, other)):
                    times[name, site].append(time_page(site, line, pages_of(site)[name]))
    print(f"{'Milliseconds':22}{'Small p50':>10}{'p95':>7}{'Large p50':>11}{'p95':>7}{'Ratio':>7}")
    met = True
    for name in pages_of(small):
        (a50, a95), (b50, b95) = (
            p50_and_p95(times[name, site][WARM_UP_ROUNDS:]) for site in (small, large)
        )
        good = b50 / a50 <= RATIO_TARGET and max(a95, b95) < P95_TARGET
        figures = f"{a50:10.1f}{a95:7.1f}{b50:11.1f}{b95:7.1f}{b50 / a50:7.2f}"
        print(f"{name:22}{figures}{'' if good else '  MISSED'}")
        met &= good
    print(f"Targets: a ratio of {RATIO_TARGET} at most, and p95 under {P95_TARGET}")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_options(parser)
    parser.add_argument("--rounds", type=int, default=100, help="default %(default)s")
    options = parser.parse_args()
    if options.rounds < 2:
        parser.error("a percentile takes at least 2 rounds")
    met, pilots = True, options.pilots
    for name in [options.only] if options.only else SET_UPS:
        with set_up(name), BigSite(pilots) as small, BigSite(GROWTH * pilots) as large:
            met &= small.passes_audit() & large.passes_audit()
            met &= compare(small, large, options.rounds)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
