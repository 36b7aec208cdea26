"""Erasing what is stored. Nothing changes on the sites."""

from primeter.domain.account import Account
from primeter.domain.errors import NotFoundError
from primeter.services.installation import Installation
from primeter.store import accounts, items


def forget_item(installation: Installation, item_id: str) -> int:
    """Returns how many were erased: a post and one's own like of it share an id."""
    with installation.vault.database.writing() as session:
        erased = sum(items.erase(session, row, item_id) for row in accounts.rows(session))
        if not erased:
            raise NotFoundError(f"No item has the id {item_id}: `primeter export` lists the ids.")
    _leave_no_trace(installation)
    return erased


def forget_account(installation: Installation, account: Account) -> None:
    with installation.vault.database.writing() as session:
        session.delete(accounts.require(session, account.network, account.id))
    _leave_no_trace(installation)


def _leave_no_trace(installation: Installation) -> None:
    installation.exposures.clear()
    installation.vault.database.scrub()
