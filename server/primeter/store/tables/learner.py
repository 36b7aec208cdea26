"""The topics that the person names, and the private learner's examples, ledgers and weights."""

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel


class TopicRow(SQLModel, table=True):
    """A trigger erases its rules and limits with it."""

    __tablename__ = "topic"
    __table_args__ = ({"sqlite_autoincrement": True},)  # a new topic must not inherit an erased one's key

    pk: int = Field(default=None, primary_key=True)
    name: str
    prompt: bytes
    """The name in the image encoder's space, in float16."""


class LearnerRow(SQLModel, table=True):
    """One row."""

    __tablename__ = "learner"

    pk: int = Field(primary_key=True)
    witness: str
    """What the witness file said when the ledgers were last known to be current."""
    revision: int
    """Random. Replaced with any change to the weights, the named topics or, by a trigger, the accounts."""


class CourseRow(SQLModel, table=True):
    """One series of releases, with its learners' ledger: that of the decisions, or of one topic's examples."""

    __tablename__ = "course"

    name: str = Field(primary_key=True)
    seen: int = 0
    released: int = 0
    noise: float | None = None
    serving: int = 0
    learners: list[tuple[int, float]] = Field(default_factory=list, sa_type=JSON)
    memory_from: int = 0


class ExampleRow(SQLModel, table=True):
    __tablename__ = "example"
    __table_args__ = (Index("example_batch", "course", "batch"),)

    key: int = Field(primary_key=True)
    """Random, so that no other example has it after a restore."""
    course: str = Field(foreign_key="course.name", ondelete="CASCADE")
    batch: int
    account_pk: int | None = Field(default=None, foreign_key="account.pk", ondelete="CASCADE")
    topic: str
    aspect: str
    sign: int
    spent: float = 0.0
    """Its ledger: the share of its budget that is gone."""
    foreseen: bool | None = None
    """Whether the model expected this decision before it was made."""
    without: bytes | None = None
    """What its cell's weights would be had it been left out, for the audit. None until it is released."""


class WeightsRow(SQLModel, table=True):
    __tablename__ = "weights"

    pk: int = Field(default=None, primary_key=True)
    course: str = Field(foreign_key="course.name", ondelete="CASCADE")
    account_pk: int | None = Field(default=None, foreign_key="account.pk", ondelete="CASCADE")
    cells: list[tuple[str, str]] = Field(sa_type=JSON)
    values: bytes
    """An equal number of float64 for each cell."""
