"""What docker-compose.yml and the Dockerfile promise, as far as reading them can show."""

import re
from urllib.parse import urlsplit

import pytest

from league.jobs import Queue
from tests.hosting.installation import PACKAGES, ROOT
from tests.hosting.stack import compose_config, filled_in_example, services_of

DOCKERFILE = (ROOT / "Dockerfile").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def env_file(tmp_path_factory):
    return filled_in_example(tmp_path_factory.mktemp("compose"))


@pytest.fixture(scope="module")
def services(env_file):
    return services_of(env_file)


def test_the_example_holds_no_secret_and_is_refused_until_it_is_filled_in():
    done = compose_config(ROOT / ".env.example")
    assert done.returncode
    assert "fill it in" in done.stderr


def test_every_secret_comes_from_the_operators_own_file(services, env_file):
    given = dict(re.findall(r"^(\w+)=(.+)", env_file.read_text(encoding="utf-8"), re.MULTILINE))
    web, postgres = services["web"]["environment"], services["postgres"]["environment"]
    assert web["SOLARIS_SECRET_KEY"] == given["SOLARIS_SECRET_KEY"]
    assert postgres["POSTGRES_PASSWORD"] == web["PGPASSWORD"] == given["POSTGRES_PASSWORD"]
    assert urlsplit(web["DATABASE_URL"]).password is None


def test_every_lasting_service_is_checked_and_restarted(services):
    for name in services.keys() - {"migrate"}:
        assert services[name]["healthcheck"]["test"], name
        assert services[name]["restart"] == "unless-stopped", name


def test_every_queue_has_workers_that_can_be_scaled(services):
    for queue in Queue.values:
        assert services[queue]["command"].startswith(f"solaris worker {queue} ")
        assert "--name" not in services[queue]["command"]
        assert not services[queue].keys() & {"container_name", "ports"}


def test_only_the_web_server_is_published_and_only_to_this_computer(services):
    published = {name: each["ports"] for name, each in services.items() if "ports" in each}
    assert published.keys() == {"web"}
    assert all("127.0.0.1" in str(port) for port in published["web"])


def test_the_database_and_the_data_folder_are_on_volumes(services):
    assert "/var/lib/postgresql/data" in str(services["postgres"]["volumes"])
    assert services["web"]["environment"]["SOLARIS_DATA"] in str(services["web"]["volumes"])


def test_the_image_does_not_run_as_root(services):
    last_stage = DOCKERFILE.rpartition("\nFROM ")[2]
    assert re.findall(r"^USER (.+)", last_stage, re.MULTILINE) == ["solaris"]
    assert not any("user" in service for service in services.values())


def test_the_image_is_built_from_every_package_and_from_nothing_unnamed():
    lines = (ROOT / ".dockerignore").read_text(encoding="utf-8").splitlines()
    everything, *rules = [line for line in lines if not line.startswith("#")]
    assert everything == "*"
    assert {f"!{name}" for name in [*PACKAGES, "templates"]} <= set(rules)
