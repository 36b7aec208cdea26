"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "account",
        sa.Column("pk", sa.Integer(), nullable=False),
        sa.Column("network", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("parts", sa.JSON(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("circle_revision", sa.Integer(), nullable=False),
        sa.Column("generation", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("pk"),
    )
    op.create_index("account_id", "account", ["network", "id"], unique=True)
    op.create_table(
        "tier",
        sa.Column("category", sa.String(), nullable=False),
        sa.Column("tier", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("category"),
    )
    op.create_table(
        "census",
        sa.Column("account_pk", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("taken_at", sa.Integer(), nullable=False),
        sa.Column("since", sa.Integer(), nullable=True),
        sa.Column("of_profile", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["account_pk"], ["account.pk"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_pk", "kind", "taken_at"),
    )
    op.create_table(
        "contact",
        sa.Column("account_pk", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("person", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["account_pk"], ["account.pk"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_pk", "key", "person"),
    )
    op.create_index("contact_person", "contact", ["account_pk", "person"])
    op.create_table(
        "item",
        sa.Column("pk", sa.Integer(), nullable=False),
        sa.Column("account_pk", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("alias", sa.String(), nullable=False),
        sa.Column("parts", sa.JSON(), nullable=False),
        sa.Column("seen_at", sa.Integer(), nullable=False),
        sa.Column("withdrawn_at", sa.Integer(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("present", sa.Boolean(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("created_at", sa.Integer(), nullable=True),
        sa.Column("digest", sa.String(), nullable=True),
        sa.Column("original", sa.String(), nullable=True),
        sa.Column("has_audience", sa.Boolean(), nullable=False),
        sa.Column("analyser", sa.String(), nullable=True),
        sa.Column("analysis", sa.String(), nullable=True),
        sa.Column("gaps", sa.String(), nullable=True),
        sa.Column("weighty", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["account_pk"], ["account.pk"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk"),
    )
    op.create_index("item_alias", "item", ["account_pk", "alias"], sqlite_where=sa.text("alias != key"))
    op.create_index("item_key", "item", ["account_pk", "key"], unique=True)
    op.create_index("item_original", "item", ["account_pk", "original"], sqlite_where=sa.text("original IS NOT NULL"))
    op.create_index("item_tally", "item", ["account_pk", "kind", "present", "has_audience", "analyser", "gaps"])
    op.create_index("item_time", "item", ["account_pk", "created_at"])
    op.create_index(
        "item_waiting",
        "item",
        ["analyser", "created_at"],
        sqlite_where=sa.text("present AND kind IN ('post', 'reply', 'profile')"),
    )
    op.create_index("item_weighty", "item", ["account_pk", "weighty", "revision"])
    op.create_table(
        "trust",
        sa.Column("account_pk", sa.Integer(), nullable=False),
        sa.Column("person", sa.String(), nullable=False),
        sa.Column("trust", sa.Float(), nullable=False),
        sa.ForeignKeyConstraint(["account_pk"], ["account.pk"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account_pk", "person"),
    )
    op.create_table("dismissal", sa.Column("mark", sa.String(), nullable=False), sa.PrimaryKeyConstraint("mark"))
    op.create_table(
        "picture",
        sa.Column("pk", sa.Integer(), nullable=False),
        sa.Column("item_pk", sa.Integer(), nullable=False),
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("jpeg", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["item_pk"], ["item.pk"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("picture_item", "picture", ["item_pk"])
