"""Fail if a JUnit report holds a skipped test, other than for want of absent shared data."""

import sys
from pathlib import Path
from xml.etree import ElementTree

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def unexcused_skips(report: Path) -> list[str]:
    skips = [
        f"{case.get('classname')} {case.get('name')}: {skip.text or skip.get('message')}"
        for case in ElementTree.parse(report).iter("testcase")
        for skip in case.iter("skipped")
    ]
    return [skip for skip in skips if SHARED_DATA.exists() or "../shared/data" not in skip]


if __name__ == "__main__":
    if skips := unexcused_skips(Path(sys.argv[1])):
        sys.exit("\n  ".join(["CI skips no test, but these were skipped:", *skips]))
