"""Reduced copies of the pictures of items seen live. The sites' links expire, and the server may not fetch."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from sqlmodel import Session, col, delete, select

from primeter.store import sightings
from primeter.store.tables import ItemRow, PictureRow


def wanted(session: Session, account_pk: int, keys: Sequence[str]) -> dict[int, str]:
    """Makes a slot for each picture of these items, drops replaced ones, and returns the empty slots' links."""
    rows = session.exec(
        select(ItemRow.pk, ItemRow.parts).where(ItemRow.account_pk == account_pk, col(ItemRow.key).in_(keys))
    ).all()
    # The query and the host change with each signature, and the path stays.
    links = {
        (pk, urlsplit(picture.source).path): picture.source
        for pk, parts in rows
        for picture in (sightings.item_from(parts).pictures or () if parts else ())
        if picture.source.startswith("https://") and "[" not in picture.source
    }
    slots = select(PictureRow.pk, PictureRow.item_pk, PictureRow.path, col(PictureRow.jpeg).is_(None))
    empty: dict[int, str] = {}
    for pk, item_pk, path, unfilled in session.exec(
        slots.where(col(PictureRow.item_pk).in_([pk for pk, _ in rows]))
    ).all():
        if (link := links.pop((item_pk, path), None)) is None:
            session.exec(delete(PictureRow).where(col(PictureRow.pk) == pk))
        elif unfilled:
            empty[pk] = link
    added = [(PictureRow(item_pk=item_pk, path=path), link) for (item_pk, path), link in links.items()]
    session.add_all(slot for slot, _ in added)
    session.flush()
    return empty | {slot.pk: link for slot, link in added}


def slot(session: Session, account_pk: int, pk: int) -> PictureRow | None:
    return session.exec(
        select(PictureRow).join(ItemRow).where(PictureRow.pk == pk, ItemRow.account_pk == account_pk)
    ).first()


def first_of(session: Session, account_pk: int, key: str) -> int | None:
    filled = (
        select(PictureRow.pk)
        .join(ItemRow)
        .where(ItemRow.account_pk == account_pk, ItemRow.key == key, col(PictureRow.jpeg).is_not(None))
    )
    return session.exec(filled.order_by(col(PictureRow.pk))).first()


def drop(session: Session, item_pk: int) -> None:
    session.exec(delete(PictureRow).where(col(PictureRow.item_pk) == item_pk))
