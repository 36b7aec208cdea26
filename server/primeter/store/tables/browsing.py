"""How reading the sites has gone."""

from sqlmodel import Field, SQLModel


class VisitRow(SQLModel, table=True):
    """When a response from an account's site was last understood, and when one last was not."""

    __tablename__ = "visit"

    account_pk: int = Field(primary_key=True, foreign_key="account.pk", ondelete="CASCADE")
    understood_at: int | None = None
    misread_at: int | None = None
