"""Threads that work through the backlog, keep the links current and update the learner, and sleep in between."""

import logging
import threading
import time
from collections.abc import Callable

from primeter.domain.errors import LockedError
from primeter.services.failures import describe
from primeter.services.installation import Installation
from primeter.services.pictures import analyse_fetched
from primeter.services.scoring import catch_up
from primeter.services.ties import roster
from primeter.services.warming import warm


class Background:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self.wake = _start("backlog", self._analyse)
        self._ask_for_survey = installation.ask_for_survey = _start(
            "links", _resting(self._survey, times=4, longest=20)
        )
        self._warm = _start("dashboard", _resting(lambda: warm(installation), times=10, longest=60))
        self._learn = installation.learner.wake = _start("learner", installation.learner.update)

    def _analyse(self) -> None:
        if self._installation.learner.due():
            self._learn()
        catch_up(self._installation)
        for _ in analyse_fetched(self._installation):
            catch_up(self._installation)
        if len(roster(self._installation).accounts) > 1:
            self._ask_for_survey()
        self._warm()

    def _survey(self) -> None:
        self._installation.priority.pause()
        self._installation.surveyor.prepare()


def _resting(work: Callable[[], None], *, times: int, longest: int) -> Callable[[], None]:
    """Sleeps afterwards for a multiple of the seconds that it took, so that browsing does not keep a core busy."""

    def run() -> None:
        started = time.thread_time()
        work()
        time.sleep(min(times * (time.thread_time() - started), longest))

    return run


def _start(name: str, work: Callable[[], None]) -> Callable[[], None]:
    """Returns what wakes the thread."""
    woken = threading.Event()

    def run() -> None:
        while woken.wait():
            woken.clear()
            try:
                work()
            except LockedError:
                continue
            except Exception as error:
                logging.getLogger("primeter").error(describe(error))

    threading.Thread(target=run, name=name, daemon=True).start()
    return woken.set
