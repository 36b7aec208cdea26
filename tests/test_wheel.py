import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx

from tests.product import Product
from tests.sites import x
from tests.sites.files import write_zip


def test_a_wheel_unpacked_elsewhere_has_the_extension_and_runs(tmp_path):
    # From a copy, since building replaces the web files that other tests are using.
    root = Path(__file__).parents[1]
    unneeded = shutil.ignore_patterns(".venv*", ".git", ".*cache", "node_modules", "checkpoints", "screenshots", "web")
    source = shutil.copytree(root, tmp_path / "source", ignore=unneeded)
    (source / "extension/node_modules").symlink_to(root / "extension/node_modules")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run([*build, source], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    server = Product(tmp_path / "product", PYTHONPATH=str(tmp_path / "site")).start()
    try:
        for folder in map(Path, server.api.get("/status").json()["extension_folders"].values()):
            assert folder.is_relative_to(tmp_path / "site")
            assert json.loads((folder / "manifest.json").read_text())["manifest_version"] == 3
        assert "<title>Primeter" in httpx.get(server.url, trust_env=False).text
        archive = x.archive([x.record("1", "I was diagnosed with epilepsy")])
        server.rows("import", write_zip(tmp_path / "archive.zip", archive), "--json")
        assert server.api.get("/accounts/x/1001").json()["status"] == "warn"
    finally:
        server.stop()
