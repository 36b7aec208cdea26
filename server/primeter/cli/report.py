"""`primeter report`."""

from pathlib import Path
from typing import Annotated

import typer

from primeter.cli import terminal
from primeter.domain.errors import PrimeterError
from primeter.store.vault import StoreState


def report(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Its ending chooses the form: .html, .csv or .json.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it is there already.")] = False,
) -> None:
    """Write your scores, what a stranger can learn, the links and the clean-up plan to one file."""
    from primeter.services.report import forms, gathering, saving

    form = saving.form_of(out)
    saving.check_target(out, replace=force)
    installation = terminal.with_store()
    if installation.vault.state is StoreState.ABSENT:
        raise PrimeterError("Nothing is stored yet: import an archive first.")
    terminal.score_waiting(installation)
    saving.save(forms.rendered(gathering.gather(installation), form), out, replace=force)
    terminal.note(f"Wrote {out}. It holds private facts, so keep it to yourself.")
