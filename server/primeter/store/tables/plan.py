"""The clean-up plan's tasks and choices, and past scores."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel


class TaskRow(SQLModel, table=True):
    """One change that the plan asks for, or that has been made."""

    __tablename__ = "task"
    __table_args__ = (Index("task_account", "account_pk", "done_at"), Index("task_item", "item_pk"))

    pk: int = Field(default=None, primary_key=True)
    account_pk: int = Field(foreign_key="account.pk", ondelete="CASCADE")
    item_pk: int | None = Field(default=None, foreign_key="item.pk", ondelete="CASCADE")
    """None for a setting of the account."""
    change: str
    topic: str
    revision: int
    """The account's, when the item was last looked at."""
    done_at: int | None = None
    kept: Mapping[str, Any] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    """What a tick replaced, for undoing it. None once Primeter has seen the change itself."""


class PlanChoiceRow(SQLModel, table=True):
    """A topic that the person skips, or that they would rather hide posts than delete them."""

    __tablename__ = "plan_choice"

    account_pk: int = Field(primary_key=True, foreign_key="account.pk", ondelete="CASCADE")
    name: str = Field(primary_key=True)


class PastScoreRow(SQLModel, table=True):
    __tablename__ = "past_score"

    account_pk: int = Field(primary_key=True, foreign_key="account.pk", ondelete="CASCADE")
    at: int = Field(primary_key=True)
    score: float
    measured: bool
    """False where it was worked out afterwards, from the posts' dates."""
