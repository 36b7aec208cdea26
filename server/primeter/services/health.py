"""What is set up and what is not."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import primeter
from primeter.runtime.cache import ModelState
from primeter.services.installation import Installation
from primeter.store.vault import StoreState

WEB = Path(primeter.__file__).with_name("web")


@dataclass(frozen=True, slots=True)
class ExtensionFolders:
    chrome: Path
    firefox: Path


@dataclass(frozen=True, slots=True)
class Health:
    version: str
    store: StoreState
    models: list[ModelState]
    extension_folders: ExtensionFolders


def health(installation: Installation) -> Health:
    folders = ExtensionFolders(WEB / "chrome", WEB / "firefox")
    return Health(version("primeter"), installation.vault.state, installation.models.states(), folders)
