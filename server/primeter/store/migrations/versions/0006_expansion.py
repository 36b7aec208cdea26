"""Choices about profile pictures."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "expansion_choice",
        sa.Column("account_pk", sa.Integer(), nullable=False),
        sa.Column("category", sa.String(), nullable=False),
        sa.Column("allowed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["account_pk"], ["account.pk"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_pk", "category"),
    )
    op.create_table(
        "expansion",
        sa.Column("account_pk", sa.Integer(), nullable=False),
        sa.Column("automatic", sa.Boolean(), nullable=False),
        sa.Column("switch_on", sa.Boolean(), nullable=True),
        sa.Column("announced", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("category", sa.String(), nullable=False),
        sa.Column("guarded", sa.Boolean(), nullable=False),
        sa.Column("exception", sa.Boolean(), nullable=True),
        sa.Column("chosen_at", sa.Integer(), nullable=True),
        sa.Column("replaces", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["account_pk"], ["account.pk"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_pk"),
    )
    op.create_table(
        "expansion_correction",
        sa.Column("pk", sa.Integer(), nullable=False),
        sa.Column("account_pk", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.Column("topic", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["account_pk"], ["account.pk"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk"),
    )
    op.execute(
        "CREATE TRIGGER expansion_topic_erased AFTER DELETE ON topic BEGIN "
        "DELETE FROM expansion_choice WHERE instr('+' || category || '+', '+named:' || OLD.pk || '+'); "
        "DELETE FROM expansion_correction WHERE topic = 'named:' || OLD.pk; END"
    )
