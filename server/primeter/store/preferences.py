"""The categories that the person has moved to another tier, and the findings that they have dismissed."""

from sqlmodel import Session, delete, select

from primeter.domain.category import Category, Tier
from primeter.domain.context import Preferences
from primeter.store.tables.preferences import DismissalRow, TierRow


def read(session: Session) -> Preferences:
    tiers = {Category(row.category): Tier(row.tier) for row in session.exec(select(TierRow))}
    return Preferences(tiers, frozenset(session.exec(select(DismissalRow.mark))))


def move(session: Session, category: Category, tier: Tier) -> None:
    session.merge(TierRow(category=category, tier=tier))


def dismiss(session: Session, mark: str) -> None:
    session.merge(DismissalRow(mark=mark))


def restore_dismissed(session: Session) -> None:
    session.exec(delete(DismissalRow))
