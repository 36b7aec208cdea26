"""Stored items as the dashboard shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from primeter.domain.account import Account
from primeter.domain.audience import Audience
from primeter.domain.finding import Finding
from primeter.domain.item import Item, Kind
from primeter.services.passages import Passage, is_secret, passages
from primeter.store import pictures

MARGIN = 110  # characters on each side of the revealing words, in an excerpt


@dataclass(frozen=True, slots=True, kw_only=True)
class Quoted:
    account: Account
    id: str
    kind: Kind
    created_at: datetime | None
    url: str | None
    audience: Audience
    text: tuple[Passage, ...]
    details: tuple[str, ...]
    """A profile's fields, a post's place and the descriptions of its pictures."""
    pictures: int
    thumbnail: int | None
    """The slot of its first picture, where one was kept."""


def quoted(
    session: Session,
    account_pk: int,
    account: Account,
    item: Item,
    findings: Sequence[Finding],
    marked: Sequence[Finding],
    margin: int | None = None,
) -> Quoted:
    # A secret outside the text has no span to leave out, so all that could hold it goes.
    unplaced = [each for each in findings if is_secret(each) and each.start is None]
    pictured = item.pictures and all(each.photo is None for each in unplaced)
    return Quoted(
        account=account,
        id=item.id,
        kind=item.kind,
        created_at=item.created_at,
        url=item.url,
        audience=item.audience_on(account),
        text=passages(item.text or "", findings, marked, margin),
        details=() if any(each.photo is None for each in unplaced) else _details(item),
        pictures=len(item.pictures or ()),
        thumbnail=pictures.first_of(session, account_pk, item.key) if pictured else None,
    )


def _details(item: Item) -> tuple[str, ...]:
    labelled = [(name.replace("_", " ").capitalize(), said) for name, said in item.fields.items()]
    if place := item.place:
        labelled.append(("Place", place.name))
        if place.exact and place.latitude is not None and place.longitude is not None:
            labelled.append(("Exact position", f"{place.latitude:.5f}, {place.longitude:.5f}"))
    labelled += [("Picture", picture.description) for picture in item.pictures or ()]
    return tuple(f"{label}: {said}" for label, said in labelled if said)
