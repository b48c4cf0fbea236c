import re
from pathlib import Path

from tests.solaris.api.sweep import served

MANUAL = Path(__file__).parents[3] / "docs"


def listed():
    """Each method and route, with who may call it. Of two roles, the first reads."""
    text = "".join(page.read_text(encoding="utf-8") for page in MANUAL.rglob("*.md"))
    for methods, route, who in re.findall(r"^\| `([A-Z, ]+) (\S+)` \| (.+?) \|", text, re.M):
        for method in methods.split(", "):
            yield f"{method} {route}", who.split(", ")[0 if method == "GET" else -1]


def test_the_manual_lists_each_route_once_and_says_rightly_who_may_call_it(sweep):
    assert sorted(request for request, _ in listed()) == served()
    assert dict(listed()) == {call.request: call.who.name.lower() for call in sweep.calls}
