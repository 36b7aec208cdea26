"""The topics that the person names, and the private learner's examples, ledgers and weights."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "topic",
        sa.Column("pk", sa.Integer(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("prompt", sa.LargeBinary(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "learner",
        sa.Column("pk", sa.Integer(), primary_key=True),
        sa.Column("witness", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
    )
    op.create_table(
        "course",
        sa.Column("name", sa.String(), primary_key=True),
        sa.Column("seen", sa.Integer(), nullable=False),
        sa.Column("released", sa.Integer(), nullable=False),
        sa.Column("noise", sa.Float()),
        sa.Column("serving", sa.Integer(), nullable=False),
        sa.Column("learners", sa.JSON(), nullable=False),
        sa.Column("memory_from", sa.Integer(), nullable=False),
    )
    op.create_table(
        "example",
        sa.Column("key", sa.Integer(), primary_key=True),
        *_owners(),
        sa.Column("batch", sa.Integer(), nullable=False),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("aspect", sa.String(), nullable=False),
        sa.Column("sign", sa.Integer(), nullable=False),
        sa.Column("spent", sa.Float(), nullable=False),
        sa.Column("foreseen", sa.Boolean()),
        sa.Column("without", sa.LargeBinary()),
    )
    op.create_index("example_batch", "example", ["course", "batch"])
    op.create_table(
        "weights",
        sa.Column("pk", sa.Integer(), primary_key=True),
        *_owners(),
        sa.Column("cells", sa.JSON(), nullable=False),
        sa.Column("values", sa.LargeBinary(), nullable=False),
    )
    op.execute("INSERT INTO learner VALUES (1, '', random())")
    op.execute(
        "CREATE TRIGGER account_unlearnt AFTER DELETE ON account BEGIN UPDATE learner SET revision = random(); END"
    )
    erasures = (f"DELETE FROM {table} WHERE topic = 'named:' || OLD.pk;" for table in ("rule", "topic_limit"))
    op.execute(f"CREATE TRIGGER topic_erased AFTER DELETE ON topic BEGIN {' '.join(erasures)} END")


def _owners() -> tuple[sa.Column[str], sa.Column[int]]:
    return (
        sa.Column("course", sa.String(), sa.ForeignKey("course.name", ondelete="CASCADE"), nullable=False),
        sa.Column("account_pk", sa.Integer(), sa.ForeignKey("account.pk", ondelete="CASCADE")),
    )
