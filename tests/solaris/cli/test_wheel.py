import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.live_site import LiveSite

ROOT = Path(__file__).resolve().parents[3]
PACKAGES = ["accounts", "arenas", "league", "matches", "rulebook", "solaris"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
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


@pytest.mark.live
def test_the_wheel_serves_a_page_and_its_static_files_from_an_empty_folder(installed):
    with LiveSite(env={"PYTHONPATH": str(installed)}, first_start=True) as site:
        assert Path(site.worker().cwd()) == installed
        page = site.request("GET", site.setup_link.removeprefix(site.url))
        static = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page.body)
        assert static
        assert {site.request("GET", path).status for path in static} == {200}
