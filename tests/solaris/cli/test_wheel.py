import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import compiled
from tests.live_site import LiveSite

ROOT = Path(__file__).resolve().parents[3]
PACKAGES = ["accounts", "arenas", "compiled", "league", "matches", "rulebook", "solaris"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", folder]
    # The wheel takes the build that is there. Without one, it is not to make its own.
    env = os.environ | {compiled.SWITCH: "" if compiled.is_in_use() else "1"}
    subprocess.run(build, cwd=ROOT, env=env, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "installed")
    return folder / "installed"


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def test_the_wheel_holds_every_source_file_and_template(installed):
    for package in PACKAGES:
        assert files_in(ROOT / package) <= files_in(installed / package)
    assert files_in(ROOT / "templates") == files_in(installed / "solaris" / "templates")


def test_the_wheel_runs_the_engine_in_the_form_that_was_built(installed):
    code = "import solaris, rulebook.duel; print(rulebook.duel.geometry.__file__)"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=installed, text=True).strip()
    assert Path(found).is_relative_to(installed)
    assert found.endswith(compiled.SUFFIX if compiled.is_in_use() else ".py")


@pytest.mark.live
def test_the_wheel_serves_a_page_and_its_static_files_from_an_empty_folder(installed):
    with LiveSite(env={"PYTHONPATH": str(installed)}, first_start=True) as site:
        assert Path(site.worker().cwd()) == installed
        page = site.request("GET", site.setup_link.removeprefix(site.url))
        static = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page.body)
        assert static
        assert {site.request("GET", path).status for path in static} == {200}
