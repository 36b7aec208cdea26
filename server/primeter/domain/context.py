"""What the meter needs to know beyond the item itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from primeter.domain.account import Account
from primeter.domain.category import Category, Tier


@dataclass(frozen=True, slots=True)
class Circle:
    """The friends that Primeter has seen one by one."""

    size: int
    trust: float
    """Their mean, from 0 (passes everything on) to 1 (nothing)."""


@dataclass(frozen=True, slots=True)
class Link:
    """Something that ties an account to one that carries the person's real name."""

    probability: float
    reason: str


@dataclass(frozen=True, slots=True)
class Context:
    account: Account
    now: datetime
    circle: Circle | None = None
    links: tuple[Link, ...] = ()
    tiers: Mapping[Category, Tier] = field(default_factory=dict)
    """The categories that the person has moved."""


@dataclass(frozen=True, slots=True)
class Ties:
    """How the rest of an account bears on one fact."""

    identifiers: Mapping[Category, float] = field(default_factory=dict)
    """For each kind of identifier that the account shows, how surely it picks the person out."""
    agreeing: int = 0
    contradicting: int = 0
