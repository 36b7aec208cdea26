"""Starting the server at sign-in, in each system's own way."""

import sys

from primeter.runtime.settings import Settings
from primeter.services.autostart.launchd import Launchd
from primeter.services.autostart.starter import Starter
from primeter.services.autostart.systemd import Systemd
from primeter.services.autostart.windows import RunKey


def starter(settings: Settings, platform: str = sys.platform) -> Starter:
    kinds: dict[str, type[Starter]] = {"darwin": Launchd, "win32": RunKey}
    return kinds.get(platform, Systemd)(settings)
