"""Packs the built extension for each store, and its source for Mozilla's reviewers."""

import json
import os
import zipfile
from pathlib import Path

STORE = Path(__file__).parent
ROOT = STORE.parents[1]


def files_in(folder: Path, base: Path) -> dict[str, Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "node_modules" and not name.startswith(".")]
        # Any other hidden file could be a developer's keys.
        found += [Path(parent, name) for name in names if name == ".npmrc" or not name.startswith(".")]
    return {path.relative_to(base).as_posix(): path for path in found}


def pack(target: Path, files: dict[str, Path]) -> Path:
    """With no times in it, so that the same files give the same bytes."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, path in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return target


def pack_all(folder: Path) -> list[Path]:
    web = ROOT / "server/primeter/web"
    version = json.loads((web / "firefox/manifest.json").read_bytes())["version"]
    contents = {browser: files_in(web / browser, web / browser) for browser in ("chrome", "firefox")}
    contents["source"] = files_in(ROOT / "extension", ROOT) | {"README.md": STORE / "reviewers.md"}
    folder.mkdir(exist_ok=True)
    return [pack(folder / f"primeter-{version}-{kind}.zip", files) for kind, files in contents.items()]


if __name__ == "__main__":
    print(*pack_all(ROOT / "dist"), sep="\n")
