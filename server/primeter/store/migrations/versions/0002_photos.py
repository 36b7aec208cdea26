"""What was seen in photos, and the person's own face."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_MISSING_FILE = "'$.\"gaps.the position inside the original file\"'"
_FORGET = "DELETE FROM photo WHERE digest = OLD.digest AND NOT EXISTS (SELECT 1 FROM picture WHERE digest = OLD.digest)"


def upgrade() -> None:
    op.create_table(
        "photo",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("analyser", sa.String(), nullable=False),
        sa.Column("faces", sa.Integer(), nullable=False),
        sa.Column("seen", sa.String(), nullable=False),
        sa.Column("embedding", sa.LargeBinary(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.Column("thumbnail", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_table(
        "portrait",
        sa.Column("pk", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("jpeg", sa.LargeBinary(), nullable=False),
        sa.Column("face", sa.String(), nullable=False),
        sa.Column("analyser", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("pk"),
    )
    op.alter_column("picture", "jpeg", new_column_name="content")
    op.add_column("picture", sa.Column("digest", sa.String(), nullable=True))
    op.add_column("picture", sa.Column("original", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index("picture_digest", "picture", ["digest"])
    op.create_index("picture_waiting", "picture", ["pk"], sqlite_where=sa.text("content IS NOT NULL"))
    # This gap could never be filled. Now that pictures are analysed, they say themselves what was not seen.
    op.execute(
        f"UPDATE item SET parts = json_remove(parts, {_MISSING_FILE}) "
        f"WHERE json_type(parts, {_MISSING_FILE}) IS NOT NULL AND json_type(parts, '$.pictures') IS NOT NULL"
    )
    # However its last picture goes, nothing of a photo stays behind.
    op.execute(f"CREATE TRIGGER picture_erased AFTER DELETE ON picture BEGIN {_FORGET}; END")
    op.execute(f"CREATE TRIGGER picture_replaced AFTER UPDATE OF digest ON picture BEGIN {_FORGET}; END")
