"""Erasing what is stored. Nothing changes on the sites."""

from primeter.domain.account import Account
from primeter.domain.errors import NotFoundError, PrimeterError
from primeter.services.installation import Installation
from primeter.store import accounts, items


def forget_item(installation: Installation, item_id: str, account: Account | None = None) -> None:
    """A post and one's own like of it share an id, and go together."""
    with installation.vault.database.writing() as session:
        rows = [accounts.require(session, account.network, account.id)] if account else accounts.rows(session)
        holders = [f"{row.network}:{row.id}" for row in rows if items.erase(session, row, item_id)]
        if not holders:
            raise NotFoundError(f"No item has the id {item_id}: `primeter export` lists the ids.")
        if len(holders) > 1:  # raising takes the erasure back
            raise PrimeterError(
                f"Several accounts have an item {item_id}: add --account with one of {', '.join(holders)}."
            )
    _leave_no_trace(installation)


def forget_account(installation: Installation, account: Account) -> None:
    with installation.vault.database.writing() as session:
        session.delete(accounts.require(session, account.network, account.id))
    _leave_no_trace(installation)


def _leave_no_trace(installation: Installation) -> None:
    installation.exposures.clear()
    installation.drop_links()
    installation.vault.database.scrub()
