"""A file beside the store that changes with every charge, and so shows when the store's ledgers are out of date.

Both functions need a write transaction, which keeps other processes out.
"""

import os
import secrets
from pathlib import Path

from sqlmodel import Session, select, update

from primeter.store.learner import retire_all
from primeter.store.tables.learner import LearnerRow

_FILE = "learner.witness"


def verify(session: Session, home: Path) -> None:
    """A store that was copied back, or cut off in the middle of a charge, retires its examples."""
    if session.exec(select(LearnerRow.witness)).one() != _read(home / _FILE):
        retire_all(session)
        renew(session, home)


def renew(session: Session, home: Path) -> None:
    """The file changes before the commit, so whatever happens in between errs on the safe side."""
    with (home / _FILE).open("w") as file:
        file.write(secrets.token_hex(16))
        file.flush()
        os.fsync(file.fileno())
    session.exec(update(LearnerRow).values(witness=_read(home / _FILE)))


def _read(path: Path) -> str | None:
    """No copy keeps a file's change time, so putting back the whole folder shows too."""
    try:
        return f"{path.read_bytes().hex()} {path.stat().st_ctime_ns}"
    except FileNotFoundError:
        return None
