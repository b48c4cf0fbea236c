"""The switch between a store's laptop and a hosted site."""

import os
import runpy
import secrets
import sys
from contextlib import closing
from http.client import HTTPConnection
from threading import Thread

import pytest
from django.core.exceptions import ImproperlyConfigured
from waitress import wasyncore

from solaris.cli.serve import web
from solaris.settings import hosting
from tests.hosting.installation import ROOT, run
from tests.live_site import PATIENCE, plain_environment, run_solaris
from tests.solaris.cli.outcomes import refused

HOSTED = {
    "SOLARIS_HOSTED": "1",
    "SOLARIS_HOSTS": "league.example.com, Second.example.com",
    "SOLARIS_SECRET_KEY": secrets.token_hex(32),
}


@pytest.fixture
def settings_of(monkeypatch):
    def read(environment):
        for name in [name for name in os.environ if name.startswith("SOLARIS_")]:
            monkeypatch.delenv(name)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(hosting.__file__)

    return read


def test_djangos_deployment_check_is_clean_for_a_hosted_site(tmp_path):
    check = [sys.executable, ROOT / "manage.py", "check", "--deploy"]
    said = run(*check, env=plain_environment(tmp_path) | HOSTED)
    assert said == "System check identified no issues (0 silenced)."


def test_a_hosted_site_has_its_names_and_links_to_the_first(settings_of):
    found = settings_of(HOSTED)
    assert found["ALLOWED_HOSTS"] == ["league.example.com", "second.example.com"]
    assert found["SITE_URL"] == "https://league.example.com"
    assert "https://second.example.com" in found["CSRF_TRUSTED_ORIGINS"]


def test_a_hosted_site_is_not_also_opened_to_the_wi_fi(tmp_path):
    done = run_solaris("serve", "--lan", "--port", 0, env=plain_environment(tmp_path) | HOSTED)
    assert "Leave out --lan" in refused(done)


def test_the_demo_is_never_hosted(settings_of, monkeypatch):
    monkeypatch.setattr("solaris.settings.environment.DEMO", True)
    assert not settings_of(HOSTED)["HOSTED"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SOLARIS_HOSTED", "yse"),
        ("SOLARIS_HOSTS", ""),
        ("SOLARIS_HOSTS", "*"),
        ("SOLARIS_HOSTS", "https://league.example.com"),
        ("SOLARIS_SECRET_KEY", ""),
        ("SOLARIS_SECRET_KEY", "a short key"),
        ("SOLARIS_SECRET_KEY", "ab" * 40),
        ("SOLARIS_SITE_URL", "http://league.example.com"),
        ("SOLARIS_DEBUG", "1"),
        ("SOLARIS_TRUSTED_PROXY", "the proxy"),
        ("SOLARIS_PROXY_COUNT", "0"),
    ],
)
def test_a_hosted_site_is_refused_a_variable_that_is_missing_or_unsafe(settings_of, name, value):
    with pytest.raises(ImproperlyConfigured, match=name):
        settings_of(HOSTED | {name: value})


@pytest.mark.parametrize(
    ("environment", "seen"),
    [
        (HOSTED, "https 192.0.2.3"),
        (HOSTED | {"SOLARIS_TRUSTED_PROXY": "*", "SOLARIS_PROXY_COUNT": "2"}, "https 192.0.2.2"),
        (HOSTED | {"SOLARIS_TRUSTED_PROXY": "192.0.2.9"}, "http 127.0.0.1"),
        ({"SOLARIS_TRUSTED_PROXY": "*"}, "http 127.0.0.1"),
    ],
    ids=["its proxy", "two proxies", "not its proxy", "a laptop"],
)
def test_only_a_hosted_sites_own_proxy_is_believed(
    settings_of, settings, monkeypatch, environment, seen
):
    def echo(request, respond):
        respond("200 OK", [])
        return [f"{request['wsgi.url_scheme']} {request['REMOTE_ADDR']}".encode()]

    monkeypatch.setattr("solaris.wsgi.application", echo)
    found = settings_of(environment)
    settings.TRUSTED_PROXY, settings.PROXY_COUNT = found["TRUSTED_PROXY"], found["PROXY_COUNT"]
    claims = {"X-Forwarded-For": "192.0.2.1, 192.0.2.2, 192.0.2.3", "X-Forwarded-Proto": "https"}
    server = web.make_server(web.listen(web.LOOPBACK, 0))
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    try:
        with closing(HTTPConnection(*server.socket.getsockname(), timeout=PATIENCE)) as visitor:
            visitor.request("GET", "/", headers=claims)
            assert visitor.getresponse().read().decode() == seen
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
        thread.join(PATIENCE)
