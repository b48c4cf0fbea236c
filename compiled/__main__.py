"""Compiles the duel engine, unless a build already fits the source."""

import sys
from argparse import ArgumentParser

from compiled import current_build
from compiled.building import NotBuilt, build


def main() -> int:
    parser = ArgumentParser(prog="python -m compiled", description=__doc__)
    parser.add_argument("--or-pure", action="store_true", help="succeed even if it cannot be done")
    options = parser.parse_args()
    if not current_build():
        print("Compiling the duel engine, which takes a minute or so", flush=True)
        try:
            build()
        except NotBuilt as failure:
            if not options.or_pure:
                print(f"{failure.log}The duel engine is not compiled: {failure}", file=sys.stderr)
                return 1
            print(f"The duel engine will run as pure Python, which is slower: {failure}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
