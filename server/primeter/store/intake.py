"""Writing sightings and withdrawals. The newest wins, and a withdrawal stays as a tombstone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import insert
from sqlmodel import Session, col, delete, select

from primeter.domain.audience import Audience
from primeter.domain.item import Item, Kind, Withdrawal
from primeter.domain.provisional import is_provisional, is_zoneless
from primeter.domain.reading import Census
from primeter.store import accounts, pictures, sightings, twins
from primeter.store.sightings import Parts, millis
from primeter.store.tables import AccountRow, CensusRow, ContactRow, ItemRow

BATCH = 1000
"""The most items for one call: a transaction this size keeps other writers waiting a tenth of a second."""


@dataclass
class Recorded:
    new: int = 0
    merged: int = 0
    withdrawn: int = 0
    """Sightings of items that have been withdrawn since."""
    keys: dict[str, str] = field(default_factory=dict)
    """The row of each item that is present, by the item's own key."""


def record(session: Session, account: AccountRow, items: Sequence[Item], seen_at: datetime) -> Recorded:
    seen, revision = millis(seen_at), accounts.next_revision(account)
    rows = _rows_by_key(session, account.pk, [item.key for item in items])
    _join_twins(session, account, items, rows)
    _join_across_zones(session, account, items, rows)
    censuses = session.exec(select(CensusRow).where(CensusRow.account_pk == account.pk)).all()
    fresh: dict[str, dict[str, Any]] = {}
    contacts: dict[str, list[str]] = {}
    recorded = Recorded()
    for item in items:
        parts = sightings.item_parts(item, seen)
        if row := rows.get(item.key):
            before = sightings.value(row.parts, "people")
            row.seen_at = max(row.seen_at, seen)
            _rewrite(row, sightings.merge(row.parts, _worth_adding(item, parts, row)), censuses, revision)
            key, present, parts = row.key, row.present, row.parts
        else:
            before = None
            parts = sightings.merge(fresh[item.key]["parts"], parts) if item.key in fresh else parts
            columns = _columns(parts, seen, None, censuses)
            fresh.setdefault(
                item.key, {"account_pk": account.pk, "key": item.key, "alias": item.key, "revision": revision}
            ).update(columns)
            key, present, parts = item.key, columns["present"], columns["parts"]
        if not present:
            recorded.withdrawn += 1
            continue
        if row or item.key in recorded.keys:
            recorded.merged += 1
        else:
            recorded.new += 1
        recorded.keys[item.key] = key
        if item.kind is not Kind.FRIEND and (people := sightings.value(parts, "people")) != before:
            contacts[key] = [person["id"] for person in people or ()]
    account.circle_revision += any(item.kind is Kind.FRIEND for item in items)
    if fresh:
        session.connection().execute(insert(ItemRow), list(fresh.values()))
    _set_contacts(session, account, contacts)
    return recorded


def withdraw(session: Session, account: AccountRow, withdrawals: Iterable[Withdrawal], seen_at: datetime) -> None:
    for withdrawal in withdrawals:
        key = withdrawal.kind.key(withdrawal.id)
        if withdrawal.by_original:
            rows = list(
                session.exec(select(ItemRow).where(ItemRow.account_pk == account.pk, ItemRow.original == withdrawal.id))
            )
        else:
            unseen = ItemRow(
                account_pk=account.pk,
                key=key,
                alias=key,
                kind=withdrawal.kind,
                parts={},
                seen_at=0,
                revision=0,
                present=False,
                has_audience=False,
            )
            rows = [_rows_by_key(session, account.pk, [key]).get(key, unseen)]
        _bury(session, account, rows, millis(seen_at))


def take_census(session: Session, account: AccountRow, census: Census, taken_at: datetime) -> int:
    """Call it once the listed items are recorded: whatever was last seen before then was absent."""
    at, since = millis(taken_at), millis(census.since) if census.since else None
    session.merge(CensusRow(account_pk=account.pk, kind=census.kind, taken_at=at, since=since))
    query = select(ItemRow).where(
        ItemRow.account_pk == account.pk, col(ItemRow.present), ItemRow.kind == census.kind, ItemRow.seen_at < at
    )
    unseen = session.exec(query if since is None else query.where(col(ItemRow.created_at) >= since))
    absent = [row for row in unseen if _listable(row.parts)]
    _bury(session, account, absent, at - 1)
    return len(absent)


def _listable(parts: Parts) -> bool:
    """A profile lists neither stories nor archived posts, so their absence proves nothing."""
    return not (sightings.value(parts, "expires_at") or sightings.value(parts, "archived"))


def _bury(session: Session, account: AccountRow, rows: Sequence[ItemRow], at: int) -> None:
    revision = accounts.next_revision(account)
    for row in rows:
        row.withdrawn_at = max(at, row.withdrawn_at or at)
        _rewrite(row, row.parts, (), revision)
        session.add(row)
        if not row.present:
            _set_contacts(session, account, {row.key: []})
            pictures.drop(session, row.pk)


def _rows_by_key(session: Session, account_pk: int, keys: Sequence[str]) -> dict[str, ItemRow]:
    ours = select(ItemRow).where(ItemRow.account_pk == account_pk)
    rows = {row.key: row for row in session.exec(ours.where(col(ItemRow.key).in_(keys)))}
    if missing := [key for key in keys if key not in rows]:
        rows |= {row.alias: row for row in session.exec(ours.where(col(ItemRow.alias).in_(missing)))}
    return rows


def _join_twins(session: Session, account: AccountRow, items: Sequence[Item], rows: dict[str, ItemRow]) -> None:
    unknown = {item.key: item for item in items if item.key not in rows}
    pairs = twins.pair(session, account.pk, list(unknown.values()))
    stored = _rows_by_key(session, account.pk, list(pairs.values())) if pairs else {}
    for key, twin in pairs.items():
        row = stored[twin]
        if twin in rows:  # listed in this same batch, so it is another item
            continue
        if is_provisional(unknown[key].id):
            row.alias = key
        else:
            row.key = key
            accounts.new_generation(account)
            _set_contacts(session, account, {twin: []})
        rows[key] = row


def _join_across_zones(session: Session, account: AccountRow, items: Sequence[Item], rows: dict[str, ItemRow]) -> None:
    """A zoneless id gives way to any other and is not kept, which leaves the row's alias free for a third sighting."""
    unknown = {item.key: item for item in items if item.key not in rows}
    pairs = twins.pair_across_zones(session, account.pk, list(unknown.values()))
    stored = _rows_by_key(session, account.pk, list(pairs.values())) if pairs else {}
    for key, twin in pairs.items():
        if twin in rows:
            continue
        row = rows[key] = stored[twin]
        if not is_zoneless(unknown[key].id):
            row.key = row.alias = key
            exact = sightings.item_parts(unknown[key], 0)
            row.parts = {
                name: [time, exact[name][1] if name in ("id", "created_at") else value]
                for name, (time, value) in row.parts.items()
            }
            accounts.new_generation(account)
            _set_contacts(session, account, {twin: []})


def _worth_adding(item: Item, parts: Parts, row: ItemRow) -> Parts:
    """However new an archive is, its local time and its unknown audience do not replace what is known."""
    if is_zoneless(item.id) and row.key != item.key:
        return {}
    if is_provisional(item.id) and item.audience is Audience.UNKNOWN and "audience" in row.parts:
        return {name: part for name, part in parts.items() if name != "audience"}
    return parts


def _rewrite(row: ItemRow, parts: Parts, censuses: Sequence[CensusRow], revision: int) -> None:
    before = sightings.analysed(row.parts)
    for name, value in _columns(parts, row.seen_at, row.withdrawn_at, censuses).items():
        if value is not None and getattr(row, name) != value:
            setattr(row, name, value)
            row.revision = revision
    if not row.present:
        row.analyser = row.analysis = row.gaps = None
    elif before != sightings.analysed(row.parts) and not Kind(row.kind).echoes:
        row.analyser = None


def _columns(parts: Parts, seen_at: int, withdrawn_at: int | None, censuses: Sequence[CensusRow]) -> dict[str, Any]:
    if not parts:
        return {"present": False}
    item = sightings.item_from(parts)
    created_at = millis(item.created_at) if item.created_at else None
    for census in censuses:
        covered = census.since is None or (created_at is not None and created_at >= census.since)
        if census.kind == item.kind and covered and seen_at < census.taken_at and _listable(parts):
            withdrawn_at = max(withdrawn_at or 0, census.taken_at - 1)
    parts = sightings.after(parts, withdrawn_at)
    return {
        "parts": parts,
        "seen_at": seen_at,
        "withdrawn_at": withdrawn_at,
        "present": bool(parts),
        "kind": item.kind,
        "created_at": created_at,
        "digest": twins.digest(twins.wording(item)),
        "original": item.original,
        "has_audience": "audience" in parts,
    }


def _set_contacts(session: Session, account: AccountRow, contacts: dict[str, list[str]]) -> None:
    account_pk = account.pk
    if contacts:
        account.circle_revision += 1
        session.exec(
            delete(ContactRow).where(col(ContactRow.account_pk) == account_pk, col(ContactRow.key).in_(contacts))
        )
    if rows := [
        {"account_pk": account_pk, "key": key, "person": person}
        for key, people in contacts.items()
        for person in set(people)
    ]:
        session.connection().execute(insert(ContactRow), rows)
