"""Working out, before anyone asks, what a first visit would wait for."""

import time
from contextlib import suppress

from primeter.domain.errors import NotFoundError
from primeter.domain.link import key_of
from primeter.services.accounts import list_accounts
from primeter.services.installation import Installation
from primeter.services.plan import history
from primeter.services.plan.drafting import drafted

_REST = 4  # times as long as it took, so that browsing does not keep a core busy


def warm(installation: Installation) -> None:
    """For a background thread. Every account's score and past come before any plan."""
    keys, started = [key_of(account) for account in list_accounts(installation)], time.thread_time()
    for work in (history.follow, drafted):
        for key in keys:
            installation.priority.pause()
            with suppress(NotFoundError):  # erased meanwhile
                work(installation, key)
    time.sleep(_REST * (time.thread_time() - started))
