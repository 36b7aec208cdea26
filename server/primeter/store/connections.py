"""All the accounts, and the pairs of them that the person has marked as openly connected."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmodel import Session, select

from primeter.domain.account import Account
from primeter.domain.link import AccountKey, Pair, key_of
from primeter.store import accounts
from primeter.store.tables.links import ConnectionRow


@dataclass(frozen=True, slots=True)
class Roster:
    accounts: Mapping[AccountKey, Account]
    connected: frozenset[Pair]


def roster(session: Session) -> Roster:
    known = {row.pk: accounts.account_of(row) for row in accounts.rows(session)}
    marked = session.exec(select(ConnectionRow.first_pk, ConnectionRow.second_pk)) if len(known) > 1 else ()
    return Roster(
        {key_of(account): account for account in known.values()},
        frozenset(frozenset(key_of(known[pk]) for pk in pks) for pks in marked),
    )


def mark(session: Session, first: AccountKey, second: AccountKey, *, connected: bool) -> None:
    low, high = sorted(accounts.require(session, *key).pk for key in (first, second))
    if connected:
        session.merge(ConnectionRow(first_pk=low, second_pk=high))
    elif row := session.get(ConnectionRow, (low, high)):
        session.delete(row)
