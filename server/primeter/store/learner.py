"""The private learner's examples, ledgers and weights."""

from sqlmodel import Session


def retire_all(session: Session) -> None:
    """No stored example is released again."""
