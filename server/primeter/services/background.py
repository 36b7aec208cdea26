"""Works through the backlog of items on a thread of its own, which sleeps when there is none."""

import logging
import threading

from primeter.domain.errors import LockedError
from primeter.services.failures import describe
from primeter.services.installation import Installation
from primeter.services.scoring import analyse_backlog


class Background:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._woken = threading.Event()
        threading.Thread(target=self._run, name="backlog", daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def _run(self) -> None:
        while self._woken.wait():
            self._woken.clear()
            try:
                for _ in analyse_backlog(self._installation):
                    pass
            except LockedError:
                continue
            except Exception as error:
                logging.getLogger("primeter").error(describe(error))
