"""Choices about profile pictures."""

from sqlmodel import Field, SQLModel


class ExpansionChoiceRow(SQLModel, table=True):
    """A trigger erases it, and a correction, with a topic that it names."""

    __tablename__ = "expansion_choice"

    account_pk: int = Field(primary_key=True, foreign_key="account.pk", ondelete="CASCADE")
    category: str = Field(primary_key=True)
    allowed: bool


class ExpansionCorrectionRow(SQLModel, table=True):
    """What the person said that one picture shows. The private model needs many examples, and this holds at once."""

    __tablename__ = "expansion_correction"

    pk: int = Field(default=None, primary_key=True)
    account_pk: int = Field(foreign_key="account.pk", ondelete="CASCADE")
    digest: str
    fingerprint: bytes
    topic: str


class ExpansionRow(SQLModel, table=True):
    """Instagram's switch, and the picture that the person last answered for."""

    __tablename__ = "expansion"

    account_pk: int = Field(primary_key=True, foreign_key="account.pk", ondelete="CASCADE")
    automatic: bool = False
    switch_on: bool | None = None
    """As it was last read."""
    announced: str = ""
    """The path of the last stored picture that the person knows about."""
    digest: str = ""
    category: str = ""
    guarded: bool = False
    exception: bool | None = None
    """An answer for this picture that is not its category's."""
    chosen_at: int | None = None
    """Set for an upload, which stands for the profile's picture until the profile is read again."""
    replaces: str = ""
    """The path of the picture that the profile showed then."""
