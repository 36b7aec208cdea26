"""`primeter export`."""

from primeter.cli import terminal
from primeter.store.vault import StoreState


def export() -> None:
    """Print every stored item with its score, as JSON lines."""
    from primeter.services.export import export as rows
    from primeter.services.scoring import analyse_backlog

    installation = terminal.with_store()
    if installation.vault.state is StoreState.ABSENT:
        terminal.note("Nothing is stored yet.")
        return
    for batch, _ in enumerate(analyse_backlog(installation)):
        if not batch:
            terminal.note("Scoring the items that are still waiting…")
    for row in rows(installation):
        terminal.print_json(row)
