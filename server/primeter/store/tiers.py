"""The categories that the person has moved to another tier."""

from sqlmodel import Session, select

from primeter.domain.category import Category, Tier
from primeter.store.tables import TierRow


def moved(session: Session) -> dict[Category, Tier]:
    return {Category(row.category): Tier(row.tier) for row in session.exec(select(TierRow))}


def move(session: Session, category: Category, tier: Tier) -> None:
    session.merge(TierRow(category=category, tier=tier))
