"""What every system is told to start."""

import subprocess
from abc import ABC, abstractmethod
from pathlib import Path

from primeter.domain.errors import PrimeterError
from primeter.runtime.settings import Settings

ARGUMENTS = ("--quiet", "--no-browser")
"""No link is made, so none can land in the system's log."""


class Starter(ABC):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @property
    @abstractmethod
    def file(self) -> Path: ...

    def turn_on(self) -> None:
        """Also starts it now."""
        was_there = self.file.exists()
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.file.write_bytes(self._description())
        try:
            self._register()
        except PrimeterError:
            if not was_there:
                self.file.unlink()
            raise

    def turn_off(self) -> None:
        """A server that is running carries on."""
        if self.file.exists():
            self._unregister()
            self.file.unlink()

    def is_on(self) -> bool:
        return self.file.exists() and self._is_registered()

    def _environment(self) -> dict[str, str]:
        """Named one by one, so that the passphrase is never among them."""
        settings = self._settings
        folders = {"HOME": settings.home, "MODELS": settings.models, "MODEL_SOURCE": settings.model_source}
        named = {name: folder.absolute() for name, folder in folders.items() if folder} | {"PORT": settings.port}
        return {f"PRIMETER_{name}": str(value) for name, value in named.items()}

    @abstractmethod
    def _description(self) -> bytes: ...

    @abstractmethod
    def _register(self) -> None: ...

    @abstractmethod
    def _unregister(self) -> None: ...

    @abstractmethod
    def _is_registered(self) -> bool: ...


def run(*command: str) -> None:
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    except FileNotFoundError:
        cause = "is not installed"
    else:
        if not result.returncode:
            return
        cause = f"failed ({result.stderr.strip() or result.returncode})"
    raise PrimeterError(f"{command[0]} {cause}: add `primeter {' '.join(ARGUMENTS)}` to your startup programs instead.")


def succeeds(*command: str) -> bool:
    try:
        run(*command)
    except PrimeterError:
        return False
    return True
