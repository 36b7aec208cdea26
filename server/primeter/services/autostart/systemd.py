"""A user unit of systemd."""

import os
import re
import sys
from pathlib import Path

import platformdirs

from primeter.services.autostart.starter import ARGUMENTS, Starter, run, succeeds

_UNIT = "primeter.service"
_SYSTEMCTL = ("systemctl", "--user")
_TEMPLATE = """\
[Unit]
Description=Primeter

[Service]
ExecStart={command}
Environment={environment}
Restart=on-failure
RestartSec=10
RestartPreventExitStatus=1

[Install]
WantedBy=default.target
"""


class Systemd(Starter):
    @property
    def file(self) -> Path:
        return platformdirs.user_config_path() / "systemd/user" / _UNIT

    def _description(self) -> bytes:
        # systemd refuses a program whose own path has a quote or a backslash, but takes any argument.
        command = ("/bin/sh", "-c", 'exec "$0" "$@"', sys.executable, "-P", "-m", "primeter", *ARGUMENTS)
        return _TEMPLATE.format(
            command=" ".join(_quoted(word.replace("$", "$$")) for word in command),
            environment=" ".join(_quoted(f"{name}={value}") for name, value in self._environment().items()),
        ).encode()

    def _register(self) -> None:
        run(*_SYSTEMCTL, "daemon-reload")
        run(*_SYSTEMCTL, "enable", "--now", _UNIT)

    def _unregister(self) -> None:
        succeeds(*_SYSTEMCTL, "disable", _UNIT)  # without its file it cannot start anyway

    def _is_registered(self) -> bool:
        return succeeds(*_SYSTEMCTL, "is-enabled", _UNIT)


def _quoted(word: str) -> str:
    escaped = re.sub(rb'[^ -~]|["\\]', lambda byte: b"\\x%02x" % ord(byte[0]), os.fsencode(word))
    return f'"{escaped.decode().replace("%", "%%")}"'
