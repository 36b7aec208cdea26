"""A launch agent of macOS."""

import os
import plistlib
import sys
from pathlib import Path

from primeter.services.autostart.starter import ARGUMENTS, Starter, run, succeeds

_LABEL = "local.primeter"


class Launchd(Starter):
    @property
    def file(self) -> Path:
        return Path.home() / "Library/LaunchAgents" / f"{_LABEL}.plist"

    def _description(self) -> bytes:
        return plistlib.dumps(
            {
                "Label": _LABEL,
                "ProgramArguments": [sys.executable, "-P", "-m", "primeter", *ARGUMENTS],
                "EnvironmentVariables": self._environment(),
                "RunAtLoad": True,
                "KeepAlive": {"Crashed": True},
                "ProcessType": "Interactive",  # or it is throttled while someone waits for a check
            }
        )

    def _register(self) -> None:
        if self._is_registered():
            run("launchctl", "kickstart", _service())  # a changed file counts from the next sign-in
        else:
            run("launchctl", "bootstrap", _service().rpartition("/")[0], str(self.file))

    def _unregister(self) -> None:
        """The file alone decides what starts at the next sign-in."""

    def _is_registered(self) -> bool:
        return succeeds("launchctl", "print", _service())


def _service() -> str:
    return f"gui/{os.getuid()}/{_LABEL}"
