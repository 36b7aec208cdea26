"""Recognising one item seen live, with its id, and in an archive that has none."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from sqlmodel import Session, col, select

from primeter.domain.item import Item, Kind
from primeter.domain.provisional import PREFIX, is_provisional
from primeter.store.sightings import millis
from primeter.store.tables import ItemRow

# An archive may date a post by its upload, a little before the page does.
_WINDOW = 120_000
_AUTHORED = (Kind.POST, Kind.REPOST)


class _Trace(NamedTuple):
    key: str
    kind: str
    time: int | None
    digest: str | None


def digest(text: str | None) -> str | None:
    """Of the letters and digits alone: pages and archives differ in spacing and punctuation."""
    letters = "".join(filter(str.isalnum, (text or "").casefold()))
    return blake2b(letters.encode(), digest_size=8).hexdigest() if letters else None


def wording(item: Item) -> str | None:
    """What an item can be recognised by without an id: a friend's name, or else the text."""
    return item.people[0].name if item.kind is Kind.FRIEND and item.people else item.text


def pair(session: Session, account_pk: int, items: Sequence[Item]) -> dict[str, str]:
    """Maps the keys of `items` to those of stored rows that are the same item under the other sort of id."""
    pairs: dict[str, str] = {}
    for provisional in (True, False):
        ours = [item for item in items if is_provisional(item.id) is provisional]
        if ours and (theirs := _unpaired(session, account_pk, ours, provisional=not provisional)):
            traces = [
                _Trace(i.key, i.kind, millis(i.created_at) if i.created_at else None, digest(wording(i))) for i in ours
            ]
            pairs |= _match(traces, theirs)
    return pairs


def _unpaired(session: Session, account_pk: int, items: Sequence[Item], *, provisional: bool) -> list[_Trace]:
    marked = col(ItemRow.key).contains(PREFIX)
    query = select(ItemRow.key, ItemRow.kind, ItemRow.created_at, ItemRow.digest).where(
        ItemRow.account_pk == account_pk, marked if provisional else ~marked
    )
    rows: list[Any] = []
    if any(item.kind is Kind.FRIEND for item in items):
        rows += session.exec(
            query.where(col(ItemRow.key).between(f"{Kind.FRIEND}:", f"{Kind.FRIEND};"), ItemRow.alias == ItemRow.key)
        )
    if times := [millis(item.created_at) for item in items if item.created_at and item.kind is not Kind.FRIEND]:
        near = col(ItemRow.created_at).between(min(times) - _WINDOW, max(times) + _WINDOW)
        rows += session.exec(query.where(near, ItemRow.kind != Kind.FRIEND, ItemRow.alias == ItemRow.key))
    return [_Trace(*row) for row in rows]


def _match(ours: list[_Trace], theirs: list[_Trace]) -> dict[str, str]:
    """The nearest pairs with the same words first; then, for edited or wordless posts, those of the same second."""
    slots: defaultdict[tuple[str, object], list[_Trace]] = defaultdict(list)
    for trace in theirs:
        slots[_slots(trace)[0]].append(trace)
    candidates = sorted(
        (one.digest != other.digest, _apart(one, other), one.key, other.key)
        for one in ours
        for slot in _slots(one)
        for other in slots.get(slot, ())
        if _apart(one, other) <= (_WINDOW if one.digest == other.digest else 0)
    )
    pairs: dict[str, str] = {}
    taken: set[str] = set()
    for _, _, key, twin in candidates:
        if key not in pairs and twin not in taken:
            pairs[key] = twin
            taken.add(twin)
    return pairs


def _slots(trace: _Trace) -> list[tuple[str, object]]:
    """Its own slot first, then the others in which its twin may be."""
    if trace.kind == Kind.FRIEND or trace.time is None:
        return [(trace.kind, trace.digest or trace.key)]
    # An archive does not always tell a share from a post.
    kind = Kind.POST if trace.kind in _AUTHORED else trace.kind
    return [(kind, trace.time // _WINDOW + step) for step in (0, -1, 1)]


def _apart(one: _Trace, other: _Trace) -> int:
    return 0 if one.kind == Kind.FRIEND else abs((one.time or 0) - (other.time or 0))
