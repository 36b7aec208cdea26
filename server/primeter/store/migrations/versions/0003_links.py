"""Items' signatures, the accounts that are openly connected, and the links last worked out."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_VOID = "DELETE FROM survey"


def upgrade() -> None:
    op.create_table(
        "signature",
        sa.Column("item_pk", sa.Integer(), sa.ForeignKey("item.pk", ondelete="CASCADE"), nullable=False),
        sa.Column("words", sa.LargeBinary(), nullable=False),
        sa.Column("visual", sa.Boolean(), nullable=False),
        sa.Column("signed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("item_pk"),
    )
    op.create_table(
        "connection",
        sa.Column("first_pk", sa.Integer(), sa.ForeignKey("account.pk", ondelete="CASCADE"), nullable=False),
        sa.Column("second_pk", sa.Integer(), sa.ForeignKey("account.pk", ondelete="CASCADE"), nullable=False),
        sa.PrimaryKeyConstraint("first_pk", "second_pk"),
    )
    op.create_table(
        "survey",
        sa.Column("basis", sa.String(), nullable=False),
        sa.Column("found", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("basis"),
    )
    # The survey repeats facts and faces, so it goes with anything that it may have drawn on.
    op.execute(
        "CREATE TRIGGER item_withdrawn AFTER UPDATE OF present ON item WHEN NOT NEW.present "
        f"BEGIN DELETE FROM signature WHERE item_pk = NEW.pk; {_VOID}; END"
    )
    for table in ("item", "account", "portrait"):
        op.execute(f"CREATE TRIGGER {table}_erased AFTER DELETE ON {table} BEGIN {_VOID}; END")
    # They keep their findings, and wait to be signed.
    op.execute("UPDATE item SET analyser = NULL WHERE present AND kind IN ('post', 'reply', 'profile')")
