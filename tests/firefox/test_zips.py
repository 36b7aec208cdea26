"""What goes to the two stores."""

import json
import re
import runpy
import subprocess
import sys
import tomllib
import zipfile
from io import BytesIO

import pytest
from PIL import Image

from tests.browser.stand_in import ROOT

STORE = ROOT / "packaging/store"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]


@pytest.fixture(scope="module")
def zips(tmp_path_factory):
    """The content of each file, by kind of zip."""
    folder = tmp_path_factory.mktemp("zips")
    runpy.run_path(STORE / "zips.py")["pack_all"](folder)
    contents = {}
    for kind in ("chrome", "firefox", "source"):
        with zipfile.ZipFile(folder / f"primeter-{VERSION}-{kind}.zip") as archive:
            contents[kind] = {name: archive.read(name) for name in archive.namelist()}
    return contents


@pytest.mark.parametrize("browser", ["chrome", "firefox"])
def test_a_zip_has_the_servers_version_its_icons_and_the_listings_summary(zips, browser):
    manifest = json.loads(zips[browser]["manifest.json"])
    assert manifest["version"] == VERSION
    sizes = {int(size): Image.open(BytesIO(zips[browser][name])).size for size, name in manifest["icons"].items()}
    assert sizes == {size: (size, size) for size in (16, 32, 48, 64, 96, 128)}
    summary = manifest["description"]
    assert len(summary) <= 132 and f"| Summary | {summary} |" in (STORE / "listing.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("browser", ["chrome", "firefox"])
def test_each_permission_has_a_reason_and_each_reason_a_permission(zips, browser):
    manifest = json.loads(zips[browser]["manifest.json"])
    asked = {name for key, names in manifest.items() if key.endswith("permissions") for name in names}
    asked |= {match for script in manifest["content_scripts"] for match in script["matches"]}
    gecko = json.loads(zips["firefox"]["manifest.json"])["browser_specific_settings"]["gecko"]
    asked |= {name for names in gecko["data_collection_permissions"].values() for name in names}
    cells = re.findall(r"^\| (`[^|]+) \| \w[^|]+\|$", (STORE / "permissions.md").read_text(), re.MULTILINE)
    assert set(re.findall(r"`(.+?)`", " ".join(cells))) == asked


def test_the_source_builds_the_firefox_zip_file_for_file(zips, tmp_path):
    assert b"npm run build:extension" in zips["source"]["README.md"]
    for name, content in zips["source"].items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    # In place of `npm ci`, which would download the same.
    (tmp_path / "extension/node_modules").symlink_to(ROOT / "extension/node_modules")
    npm = [sys.executable, ROOT / "packaging/npm.py", "--prefix", tmp_path / "extension"]
    subprocess.run([*npm, "run", "build:extension"], check=True, capture_output=True)
    built = tmp_path / "server/primeter/web/firefox"
    files = {path.relative_to(built).as_posix(): path.read_bytes() for path in built.rglob("*") if path.is_file()}
    assert files == zips["firefox"]


def test_no_script_can_turn_text_into_markup(zips):
    """The build takes that out of Preact, so a use of it here would draw its source."""
    sources = [content for name, content in zips["source"].items() if name.endswith(".tsx") and "dashboard" not in name]
    assert sources and not any(b"dangerouslySetInnerHTML" in source for source in sources)
    assert not any(b".innerHTML" in content for content in zips["chrome"].values())
