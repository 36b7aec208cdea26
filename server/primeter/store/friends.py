"""How often the person deals with each friend, and the trust that the person has set."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import insert
from sqlmodel import Session, col, delete, func, literal, select
from sqlmodel.sql.expression import Select

from primeter.domain.item import Kind
from primeter.store.tables.items import AccountRow, ContactRow, ItemRow, TrustRow

_PREFIX = Kind.FRIEND.key("")


@dataclass(frozen=True, slots=True)
class Dealings:
    """By friend's id. Most friends are in neither mapping."""

    friends: int
    interactions: Counter[str]
    chosen_trust: dict[str, float]


def dealings(session: Session, account_pk: int) -> Dealings:
    friend = (col(ItemRow.account_pk) == account_pk, col(ItemRow.present).is_(True))
    contacts = (
        select(ContactRow.person, func.count()).where(ContactRow.account_pk == account_pk).group_by(ContactRow.person)
    )
    chosen = select(TrustRow.person, TrustRow.trust).where(TrustRow.account_pk == account_pk)

    def of_friends(by_person: Select[str, Any]) -> Iterator[tuple[str, Any]]:
        # An archive knows a friend by a provisional id, which became the row's alias when the real one was seen.
        person, figure = by_person.subquery().c
        key = literal(_PREFIX) + person
        paired = (col(ItemRow.alias) == key) & (col(ItemRow.alias) != col(ItemRow.key))
        for matches in (col(ItemRow.key) == key, paired):
            row = select(ItemRow.key).where(*friend, matches).scalar_subquery()
            yield from (
                (found.removeprefix(_PREFIX), value) for found, value in session.exec(select(row, figure)) if found
            )

    interactions: Counter[str] = Counter()
    for person, count in of_friends(contacts):
        interactions[person] += count
    size = session.exec(select(func.count()).where(*friend, ItemRow.kind == Kind.FRIEND)).one()
    return Dealings(size, interactions, dict(reversed(list(of_friends(chosen)))))


def set_trust(session: Session, account: AccountRow, person: str, trust: float | None) -> None:
    account.circle_revision += 1
    session.exec(delete(TrustRow).where(col(TrustRow.account_pk) == account.pk, col(TrustRow.person) == person))
    if trust is not None:
        session.add(TrustRow(account_pk=account.pk, person=person, trust=trust))


def set_contacts(session: Session, account: AccountRow, contacts: dict[str, list[str]]) -> None:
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
