"""A store's Wi-Fi may have no way out, so nothing is loaded from elsewhere.

The browser tests fail on any breach of the content security policy, which covers what scripts do.
"""

import re

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from tests.hosting.installation import ROOT

ADDRESS = re.compile(r"""(?:\b(?:https?|wss?):|["'(=]\s*)//[\w\[][^\s"')<]*""")
# A namespace is a name, and a link loads nothing until it is followed.
HARMLESS = re.compile(r"""http://www\.w3\.org/2000/svg|<a href="[^"]*\"""")
FILES = {
    path: path.read_text(encoding="utf-8")
    for folder in ("templates", "solaris/static")
    for path in sorted((ROOT / folder).rglob("*.*"))
    if path.suffix in (".html", ".txt", ".css", ".js", ".svg")
}


def addresses_in(text):
    return ADDRESS.findall(HARMLESS.sub("", text))


@pytest.mark.parametrize(
    "text",
    [
        '<script src="https://cdn.example/a.js">',
        "<link href=//cdn.example/a.css>",
        "@import url(//fonts.example/a);",
        "fetch('http://192.0.2.1/')",
    ],
)
def test_an_address_elsewhere_would_be_noticed(text):
    assert addresses_in(text)


def test_no_template_script_or_style_sheet_names_another_site():
    assert len(FILES) > 100
    assert {path: found for path, text in FILES.items() if (found := addresses_in(text))} == {}


def test_every_static_file_that_a_template_names_comes_with_solaris():
    named = set(re.findall(r"""{% static ["']([^"']+)["']""", "".join(FILES.values())))
    assert named
    assert {name for name in named if not finders.find(name)} == set()


def test_browsers_are_told_to_load_from_this_site_alone(client, db):
    policy = client.get(reverse("login")).headers["Content-Security-Policy"]
    sources = {name: rest for name, *rest in map(str.split, policy.split(";"))}
    assert "default-src" in sources
    assert {each for rest in sources.values() for each in rest} <= {"'self'", "'none'", "data:"}
