"""Builds the extension and the dashboard into every wheel."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildWeb(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        installed, locked = root / "extension/node_modules/.package-lock.json", root / "extension/package-lock.json"
        npm: list[str | Path] = [sys.executable, root / "packaging/npm.py"]
        if not installed.exists() or installed.stat().st_mtime < locked.stat().st_mtime:
            subprocess.run([*npm, "ci"], check=True)
        subprocess.run([*npm, "run", "build"], check=True)
