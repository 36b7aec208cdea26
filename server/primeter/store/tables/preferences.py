"""What the person has decided."""

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel


class TierRow(SQLModel, table=True):
    __tablename__ = "tier"

    category: str = Field(primary_key=True)
    tier: str


class DismissalRow(SQLModel, table=True):
    __tablename__ = "dismissal"

    mark: str = Field(primary_key=True)


class RuleRow(SQLModel, table=True):
    __tablename__ = "rule"

    account_pk: int = Field(primary_key=True, foreign_key="account.pk", ondelete="CASCADE")
    topic: str = Field(primary_key=True)
    choices: list[list[str]] = Field(sa_type=JSON)
    pinned: str | None = None
    shared: dict[str, str] = Field(sa_type=JSON)


class PresetRow(SQLModel, table=True):
    __tablename__ = "preset"

    pk: int = Field(default=None, primary_key=True)
    account_pk: int | None = Field(foreign_key="account.pk", ondelete="CASCADE")
    """None for every account."""
    preset: str


class LimitRow(SQLModel, table=True):
    __tablename__ = "topic_limit"

    pk: int = Field(default=None, primary_key=True)
    account_pk: int | None = Field(foreign_key="account.pk", ondelete="CASCADE")
    topic: str
    breadth: str
    depth: str
    lifetime: int | None


class RenewalRow(SQLModel, table=True):
    """A post past its lifetime that the person chose to keep. The lifetime starts again."""

    __tablename__ = "renewal"

    item_pk: int = Field(primary_key=True, foreign_key="item.pk", ondelete="CASCADE")
    renewed_at: int
