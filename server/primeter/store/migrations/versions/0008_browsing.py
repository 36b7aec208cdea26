"""When each account's site was last read, and whether it was understood."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "visit",
        sa.Column("account_pk", sa.Integer(), sa.ForeignKey("account.pk", ondelete="CASCADE"), nullable=False),
        sa.Column("understood_at", sa.Integer(), nullable=True),
        sa.Column("misread_at", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("account_pk"),
    )
