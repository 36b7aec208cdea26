"""The clean-up plan's tasks and choices, and past scores."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_TICK = "task.item_pk = NEW.pk AND task.change = 'delete' AND task.kept IS NOT NULL"


def _account() -> sa.Column[int]:
    return sa.Column("account_pk", sa.Integer(), sa.ForeignKey("account.pk", ondelete="CASCADE"), nullable=False)


def upgrade() -> None:
    op.create_table(
        "task",
        sa.Column("pk", sa.Integer(), nullable=False),
        _account(),
        sa.Column("item_pk", sa.Integer(), sa.ForeignKey("item.pk", ondelete="CASCADE"), nullable=True),
        sa.Column("change", sa.String(), nullable=False),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("done_at", sa.Integer(), nullable=True),
        sa.Column("kept", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("pk"),
    )
    op.create_index("task_account", "task", ["account_pk", "done_at"])
    op.create_index("task_item", "task", ["item_pk"])
    op.create_table(
        "plan_choice",
        _account(),
        sa.Column("name", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("account_pk", "name"),
    )
    op.create_table(
        "past_score",
        _account(),
        sa.Column("at", sa.Integer(), nullable=False),
        sa.Column("score", sa.Float(), nullable=False),
        sa.Column("measured", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("account_pk", "at"),
    )
    # Any past score or skipped topic may tell of the erased item.
    op.execute(
        "CREATE TRIGGER past_erased AFTER DELETE ON item BEGIN "
        "DELETE FROM past_score WHERE account_pk = OLD.account_pk; "
        "DELETE FROM plan_choice WHERE account_pk = OLD.account_pk AND name != 'hide'; END"
    )
    # A post that was ticked as deleted and is seen again comes back whole, however little the new sighting says.
    op.execute(
        "CREATE TRIGGER tick_reopened AFTER UPDATE OF present ON item WHEN NEW.present AND NOT OLD.present BEGIN "
        "UPDATE item SET parts = json_patch(kept -> 'parts', NEW.parts), withdrawn_at = kept ->> 'withdrawn_at', "
        "has_audience = NEW.has_audience OR kept -> '$.parts.audience' IS NOT NULL, "
        "analysis = kept ->> 'analysis', gaps = kept ->> 'gaps' "
        f"FROM task WHERE item.pk = NEW.pk AND {_TICK}; DELETE FROM task WHERE {_TICK}; END"
    )
