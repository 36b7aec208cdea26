"""Keeps each account's exposure in step with the store, which another process may be writing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from time import monotonic

from sqlmodel import Session

from primeter.analysis.item import ItemAnalyser
from primeter.domain.account import Network
from primeter.domain.context import Circle, Context, Link
from primeter.domain.finding import Analysis
from primeter.domain.inference import Inference
from primeter.domain.item import Item
from primeter.linkage.exposure import Exposure
from primeter.services.friends import circle_of
from primeter.services.inferences import infer
from primeter.store import accounts, analyses, items, preferences
from primeter.store.tables.items import AccountRow
from primeter.store.vault import Vault

_FLOOD, _FLOOD_SECONDS = 30, 2  # more changes at once than a page brings
_REST_SECONDS = 10  # between two surveys, while an import keeps changing what they rest on


@dataclass
class _Mirror:
    generation: str
    revision: int = -1
    weighty: dict[str, tuple[Item, Analysis]] = field(default_factory=dict)
    exposure: Exposure | None = None
    circle_revision: int = -1
    circle: Circle | None = None
    inferred_from: object = None
    rest_until: float = 0
    flooded_until: float = 0
    inferences: list[Inference] = field(default_factory=list)


class Exposures:
    def __init__(self, vault: Vault, analyser: ItemAnalyser) -> None:
        self._vault, self._analyser = vault, analyser
        self._lock, self._surveying = threading.Lock(), threading.Lock()
        self._mirrors: dict[tuple[Network, str], _Mirror] = {}

    @contextmanager
    def current(
        self, network: Network, account_id: str, links: tuple[Link, ...] = (), *, typing: bool = False
    ) -> Iterator[tuple[Exposure, Session, AccountRow]]:
        """The exposure, and a view of the store at the same instant.

        While someone is `typing`, the circle and the inferences stay as last surveyed: they are slow to work out and
        slow to change. Nor does a draft wait for the latest seconds of an import.
        """
        if not typing or (network, account_id) not in self._mirrors:
            self._survey(network, account_id)
        with self._mirrored(network, account_id) as (mirror, session, row):
            exposure = _in_context(mirror, session, row)
            if not typing or monotonic() > mirror.flooded_until:
                _catch_up(mirror, exposure, session, row)
            exposure.link(links)
            yield exposure, session, row

    def clear(self) -> None:
        with self._lock:
            self._mirrors.clear()

    @contextmanager
    def _mirrored(self, network: Network, account_id: str) -> Iterator[tuple[_Mirror, Session, AccountRow]]:
        with self._lock, self._vault.database.reading() as session:
            kept = {(Network(row.network), row.id): row.generation for row in accounts.rows(session)}
            self._mirrors = {key: mirror for key, mirror in self._mirrors.items() if kept.get(key) == mirror.generation}
            row = accounts.require(session, network, account_id)
            yield self._mirrors.setdefault((network, account_id), _Mirror(row.generation)), session, row

    def _survey(self, network: Network, account_id: str) -> None:
        """Works on a copy, outside the lock that drafts wait for."""
        with self._surveying:
            with self._mirrored(network, account_id) as (mirror, _, row):
                pk, circle_revision = row.pk, row.circle_revision
            if mirror.circle_revision != circle_revision:
                with self._vault.database.reading() as session:
                    mirror.circle, mirror.circle_revision = circle_of(session, pk), circle_revision
            with self._mirrored(network, account_id) as (mirror, session, row):
                exposure = _in_context(mirror, session, row)
                _catch_up(mirror, exposure, session, row)
                context = exposure.context
                state = (row.revision, context.account.audience)
                resting = monotonic() < mirror.rest_until and analyses.backlog(session, None, 1)
                if mirror.inferred_from == state or resting:
                    return
                weighty, mirror.rest_until = list(mirror.weighty.values()), monotonic() + _REST_SECONDS
            with self._vault.database.reading() as session:
                mirror.inferences, mirror.inferred_from = infer(session, pk, context, weighty, self._analyser), state


def _in_context(mirror: _Mirror, session: Session, row: AccountRow) -> Exposure:
    account = accounts.account_of(row)
    context = Context(
        account,
        # Age moves a score by less than a point a year, so the exposure is built anew only once an hour.
        datetime.now(UTC).replace(minute=0, second=0, microsecond=0),
        mirror.circle,
        mirror.exposure.context.links if mirror.exposure else (),
        preferences.read(session),
    )
    if mirror.exposure is None or mirror.exposure.context != context:
        mirror.exposure = Exposure(context)
        for item, analysis in mirror.weighty.values():
            mirror.exposure.put(item, analysis.findings)
    mirror.exposure.conclude(mirror.inferences)
    return mirror.exposure


def _catch_up(mirror: _Mirror, exposure: Exposure, session: Session, row: AccountRow) -> None:
    changes = list(items.weighty_since(session, row.pk, mirror.revision)) if mirror.revision != row.revision else []
    for key, analysed in changes:
        if analysed:
            item, analysis = mirror.weighty[key] = analysed
            exposure.put(item, analysis.findings)
        elif mirror.weighty.pop(key, None):
            exposure.withdraw(key)
    mirror.revision = row.revision
    if len(changes) > _FLOOD:
        mirror.flooded_until = monotonic() + _FLOOD_SECONDS
