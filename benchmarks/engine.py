"""Eight-mech duels a second on one core, and the memory that they take.

Each engine runs in a process of its own. They play each duel in turn and are timed in processor
time, so a busy machine slows them alike. Exits with status 1 if the pure and the compiled form
give different records.

Run from the checkout: .venv/bin/python benchmarks/engine.py [CATALOGUE] [--against REVISION]
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from league.catalogue.reading import read_catalogue
from league.catalogue.starter import starter_designs
from rulebook.dials import Blueprint
from rulebook.duel import STARTER_MAPS
from rulebook.errors import RuleBroken

ROOT = Path(__file__).resolve().parents[1]
SEATS = 8
TARGET = 50


@dataclass
class Engine:
    name: str
    process: subprocess.Popen[str]
    replies: list[dict[str, Any]] = field(default_factory=list)

    def play(self, duel: dict[str, Any]) -> dict[str, Any]:
        assert self.process.stdin
        assert self.process.stdout
        print(json.dumps(duel), file=self.process.stdin, flush=True)
        if not (reply := self.process.stdout.readline()):
            sys.exit(f"The engine of {self.name} stopped.")
        return dict(json.loads(reply))

    def each(self, part: str) -> list[Any]:
        return [reply[part] for reply in self.replies]

    def rate(self, timing: str) -> float:
        return len(self.replies) / float(sum(self.each(timing)))


@contextmanager
def started(name: str, tree: Path, *, pure: bool) -> Iterator[Engine]:
    with subprocess.Popen(
        [sys.executable, ROOT / "benchmarks" / "stopwatch.py"],
        env=os.environ | {"PYTHONPATH": str(tree), "SOLARIS_PURE_PYTHON": "1" if pure else ""},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield Engine(name, process)


@contextmanager
def checked_out(revision: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", revision], cwd=ROOT, stdout=subprocess.PIPE)
        if archive.returncode:
            sys.exit(archive.returncode)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


@contextmanager
def compiled_tree(revision: str) -> Iterator[Path]:
    """A folder is used where it is, so its build lasts from one run to the next."""
    with nullcontext(Path(revision)) if Path(revision).is_dir() else checked_out(revision) as tree:
        subprocess.run([sys.executable, "-m", "compiled", "--or-pure"], cwd=tree)
        yield tree.resolve()


def duels(designs: list[Blueprint], number: int, series: str) -> Iterator[dict[str, Any]]:
    """The designs fill the seats in turn, repeated as need be, and the maps take turns."""
    maps = list(STARTER_MAPS.values())
    for index in range(number):
        seated = [designs[(index + seat) % len(designs)] for seat in range(SEATS)]
        yield {
            "seed": f"{series} {index}",
            "map": maps[index % len(maps)].to_data(),
            "designs": [design.to_data() for design in seated],
        }


def report(engines: list[Engine]) -> None:
    print(f"{'Duels/second':<26}{'unrecorded':>11}{'recorded':>10}{'orders':>8}{'MB':>6}  records")
    for engine in engines:
        form = "compiled" if engine.replies[0]["compiled"] else "pure"
        same = engine.each("digest") == engines[0].each("digest")
        print(
            f"{f'{engine.name}, {form}':<26}"
            f"{engine.rate('unrecorded'):>11.1f}{engine.rate('recorded'):>10.1f}"
            f"{sum(engine.each('orders')) / len(engine.replies):>8.0f}"
            f"{max(engine.each('bytes')) / 1e6:>6.0f}"
            f"  {'' if engine is engines[0] else 'identical' if same else 'DIFFERENT'}"
        )
    best = max(engine.rate("unrecorded") for engine in engines[:2])
    print(f"Target: {TARGET} unrecorded, {'met' if best >= TARGET else 'MISSED'}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogue", nargs="?", type=Path, help="(default: the starter designs)")
    parser.add_argument("--duels", type=int, default=100, help="timed (default: 100)")
    parser.add_argument("--warm-up", type=int, default=25, help="untimed duels (default: 25)")
    parser.add_argument(
        "--against",
        metavar="REVISION",
        action="append",
        default=[],
        help="also time this revision, or the checkout in this folder, in both forms",
    )
    options = parser.parse_args()
    if options.duels < 1:
        parser.error("--duels must be at least 1")
    try:
        path = options.catalogue
        designs = read_catalogue(path.read_bytes()).designs if path else starter_designs()
    except (OSError, RuleBroken) as error:
        parser.error(str(error))
    if not (designs := [design for design in designs if design.dials.has_dials]):
        parser.error("No design in the catalogue has both dials.")

    with ExitStack() as stack:
        trees = {"This tree": ROOT}
        trees |= {name: stack.enter_context(compiled_tree(name)) for name in options.against}
        engines = [
            stack.enter_context(started(name, tree, pure=pure))
            for name, tree in trees.items()
            for pure in (True, False)
        ]
        for duel in duels(designs, options.warm_up, "warm-up"):
            for engine in engines:
                engine.play(duel | {"warm_up": True})
        for duel in duels(designs, options.duels, "timed"):
            for engine in engines:
                engine.replies.append(engine.play(duel))
    report(engines)
    return 0 if engines[0].each("digest") == engines[1].each("digest") else 1


if __name__ == "__main__":
    sys.exit(main())
