"""What the person has decided."""

from sqlmodel import Field, SQLModel


class TierRow(SQLModel, table=True):
    __tablename__ = "tier"

    category: str = Field(primary_key=True)
    tier: str


class DismissalRow(SQLModel, table=True):
    __tablename__ = "dismissal"

    mark: str = Field(primary_key=True)
