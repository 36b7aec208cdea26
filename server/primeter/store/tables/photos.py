"""Items' pictures, what was seen in them, and the person's own face."""

from sqlalchemy import Index, text
from sqlmodel import Field, SQLModel


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"
    # A slot's number is never used again, so a late upload cannot land on another item.
    __table_args__ = (
        Index("picture_item", "item_pk"),
        Index("picture_digest", "digest"),
        Index("picture_waiting", "pk", sqlite_where=text("content IS NOT NULL")),
        {"sqlite_autoincrement": True},
    )

    pk: int = Field(default=None, primary_key=True)
    item_pk: int = Field(foreign_key="item.pk", ondelete="CASCADE")
    path: str
    original: bool = False
    """Whether it came as a file of an archive."""
    content: bytes | None = None
    """From when the extension has fetched it until it has been analysed."""
    digest: str | None = None


class PhotoRow(SQLModel, table=True):
    """Triggers on `picture` erase it with the last picture that names it."""

    __tablename__ = "photo"

    digest: str = Field(primary_key=True)
    analyser: str
    faces: int
    seen: str
    embedding: bytes
    fingerprint: bytes
    thumbnail: bytes


class PortraitRow(SQLModel, table=True):
    __tablename__ = "portrait"

    pk: int = Field(default=None, primary_key=True)
    digest: str
    jpeg: bytes
    face: str
    analyser: str
