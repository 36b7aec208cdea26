"""Rules, presets, limits and the posts kept past their lifetime."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "rule",
        _account(nullable=False),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("choices", sa.JSON(), nullable=False),
        sa.Column("pinned", sa.String()),
        sa.Column("shared", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("account_pk", "topic"),
    )
    op.create_table(
        "preset",
        sa.Column("pk", sa.Integer(), primary_key=True),
        _account(nullable=True),
        sa.Column("preset", sa.String(), nullable=False),
    )
    op.create_table(
        "topic_limit",
        sa.Column("pk", sa.Integer(), primary_key=True),
        _account(nullable=True),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("breadth", sa.String(), nullable=False),
        sa.Column("depth", sa.String(), nullable=False),
        sa.Column("lifetime", sa.Integer()),
    )
    op.create_table(
        "renewal",
        sa.Column("item_pk", sa.Integer(), sa.ForeignKey("item.pk", ondelete="CASCADE"), primary_key=True),
        sa.Column("renewed_at", sa.Integer(), nullable=False),
    )


def _account(*, nullable: bool) -> sa.Column[int]:
    return sa.Column("account_pk", sa.Integer(), sa.ForeignKey("account.pk", ondelete="CASCADE"), nullable=nullable)
