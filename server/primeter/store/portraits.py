"""The pictures that the person has confirmed as their own face."""

from dataclasses import dataclass

from sqlmodel import Session, col, delete, select, update

from primeter.domain.face import Face
from primeter.store.records import Record
from primeter.store.tables.photos import PortraitRow

_MOST = 5
_FACE = Record(Face)


@dataclass(slots=True)
class Kept:
    digest: str
    """Of the photo that it was cut from."""
    jpeg: bytes
    face: Face
    analyser: str


def kept(session: Session) -> list[Kept]:
    rows = session.exec(select(PortraitRow).order_by(col(PortraitRow.pk)))
    return [Kept(row.digest, row.jpeg, _FACE.load(row.face), row.analyser) for row in rows]


def add(session: Session, portrait: Kept) -> None:
    """The oldest makes way."""
    others = select(PortraitRow.pk).where(PortraitRow.digest != portrait.digest).order_by(col(PortraitRow.pk).desc())
    session.exec(delete(PortraitRow).where(col(PortraitRow.pk).not_in(others.limit(_MOST - 1))))
    face = _FACE.dump(portrait.face)
    session.add(PortraitRow(digest=portrait.digest, jpeg=portrait.jpeg, face=face, analyser=portrait.analyser))


def renew(session: Session, portrait: Kept) -> None:
    same = update(PortraitRow).where(col(PortraitRow.digest) == portrait.digest)
    session.exec(same.values(face=_FACE.dump(portrait.face), analyser=portrait.analyser))


def erase(session: Session) -> None:
    session.exec(delete(PortraitRow))
