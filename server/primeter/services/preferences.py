"""What the person has decided about categories."""

from dataclasses import dataclass

from primeter.domain.category import Category, Tier
from primeter.domain.errors import PrimeterError
from primeter.meter.sensitivity import tier_of
from primeter.services.installation import Installation
from primeter.store import tiers


@dataclass(frozen=True, slots=True)
class Placement:
    category: Category
    label: str
    tier: Tier


def moved_tiers(installation: Installation) -> dict[Category, Tier]:
    with installation.vault.database.reading() as session:
        return tiers.moved(session)


def placements(installation: Installation) -> list[Placement]:
    moved = moved_tiers(installation)
    return [Placement(category, category.label, tier_of(category, moved)) for category in Category]


def move(installation: Installation, category: Category, tier: Tier) -> None:
    if Tier.SENSITIVE in (tier, tier_of(category, {})):
        raise PrimeterError("The sensitive categories are fixed: only the others move, between the two lower tiers.")
    with installation.vault.database.writing() as session:
        tiers.move(session, category, tier)
