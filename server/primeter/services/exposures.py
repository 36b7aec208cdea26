"""Keeps each account's exposure in step with the store, which another process may be writing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sqlmodel import Session

from primeter.domain.account import Network
from primeter.domain.context import Circle, Context
from primeter.domain.finding import Finding
from primeter.domain.item import Item
from primeter.linkage.accounts import links_to_real_name
from primeter.linkage.exposure import Exposure
from primeter.meter import visibility
from primeter.meter.constants import DEFAULT_TRUST
from primeter.store import accounts, friends, items, tiers
from primeter.store.tables import AccountRow
from primeter.store.vault import Vault


@dataclass
class _Mirror:
    generation: str
    revision: int = -1
    circle_revision: int = -1
    circle: Circle | None = None
    weighty: dict[str, tuple[Item, tuple[Finding, ...]]] = field(default_factory=dict)
    exposure: Exposure | None = None


class Exposures:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._lock = threading.Lock()
        self._mirrors: dict[tuple[Network, str], _Mirror] = {}

    @contextmanager
    def current(self, network: Network, account_id: str) -> Iterator[tuple[Exposure, Session, AccountRow]]:
        """The exposure, and a view of the store at the same instant."""
        with self._lock, self._vault.database.reading() as session:
            kept = {(Network(row.network), row.id) for row in accounts.rows(session)}
            self._mirrors = {key: mirror for key, mirror in self._mirrors.items() if key in kept}
            row = accounts.require(session, network, account_id)
            mirror = self._mirrors.get((network, account_id))
            if mirror is None or mirror.generation != row.generation:
                mirror = self._mirrors[network, account_id] = _Mirror(row.generation)
            yield _catch_up(mirror, session, row), session, row

    def clear(self) -> None:
        with self._lock:
            self._mirrors.clear()


def trust_in(person: str, dealings: friends.Dealings) -> float:
    return dealings.chosen_trust.get(person, visibility.trust(dealings.interactions[person]))


def _catch_up(mirror: _Mirror, session: Session, row: AccountRow) -> Exposure:
    if mirror.circle_revision != row.circle_revision:
        mirror.circle, mirror.circle_revision = _circle(friends.dealings(session, row.pk)), row.circle_revision
    account = accounts.account_of(row)
    context = Context(
        account,
        # Age moves a score by less than a point a year, so the exposure is built anew only once an hour.
        datetime.now(UTC).replace(minute=0, second=0, microsecond=0),
        mirror.circle,
        links_to_real_name(account, map(accounts.account_of, accounts.rows(session))),
        tiers.moved(session),
    )
    if mirror.exposure is None or mirror.exposure.context != context:
        mirror.exposure = Exposure(context)
        for item, findings in mirror.weighty.values():
            mirror.exposure.put(item, findings)
    if mirror.revision != row.revision:
        for key, stored in items.weighty_since(session, row.pk, mirror.revision):
            if stored and stored.analysis:
                mirror.weighty[key] = stored.item, stored.analysis.findings
                mirror.exposure.put(*mirror.weighty[key])
            elif mirror.weighty.pop(key, None):
                mirror.exposure.withdraw(key)
        mirror.revision = row.revision
    return mirror.exposure


def _circle(dealings: friends.Dealings) -> Circle | None:
    if not dealings.friends:
        return None
    known = sorted({*dealings.interactions, *dealings.chosen_trust})
    surplus = sum(trust_in(person, dealings) - DEFAULT_TRUST for person in known)
    return Circle(dealings.friends, round(DEFAULT_TRUST + surplus / dealings.friends, 2))
