"""Works through the backlog of items and fetched pictures on a thread of its own, which sleeps when there is none."""

import logging
import threading

from primeter.domain.errors import LockedError
from primeter.services.failures import describe
from primeter.services.installation import Installation
from primeter.services.pictures import analyse_fetched
from primeter.services.scoring import catch_up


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
                catch_up(self._installation)
                for _ in analyse_fetched(self._installation):
                    catch_up(self._installation)
            except LockedError:
                continue
            except Exception as error:
                logging.getLogger("primeter").error(describe(error))
