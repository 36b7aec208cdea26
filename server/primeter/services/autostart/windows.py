"""An entry under the user's Run key in Windows."""

import subprocess
import sys
from pathlib import Path

import platformdirs

from primeter.services.autostart.starter import ARGUMENTS, Starter, run, succeeds

_ENTRY = (r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run", "/v", "Primeter")
# An entry holds 260 characters and no environment, so it names a script.
_SCRIPT = """\
import os, runpy, sys
os.environ.update({environment!a})
sys.argv[1:] = {arguments!a}
runpy.run_module("primeter", run_name="__main__")
"""


class RunKey(Starter):
    @property
    def file(self) -> Path:
        return platformdirs.user_config_path("primeter", appauthor=False) / "autostart.pyw"

    def _description(self) -> bytes:
        return _SCRIPT.format(environment=self._environment(), arguments=list(ARGUMENTS)).encode()

    def _register(self) -> None:
        windowless = Path(sys.executable).with_name("pythonw.exe")
        run("reg", "add", *_ENTRY, "/t", "REG_SZ", "/d", f'"{windowless}" -P "{self.file}"', "/f")
        nowhere = subprocess.DEVNULL
        subprocess.Popen([windowless, "-P", self.file], stdin=nowhere, stdout=nowhere, stderr=nowhere)

    def _unregister(self) -> None:
        if self._is_registered():
            run("reg", "delete", *_ENTRY, "/f")

    def _is_registered(self) -> bool:
        return succeeds("reg", "query", *_ENTRY)
