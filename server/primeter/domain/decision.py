"""The person's choices to share or hide."""

from dataclasses import dataclass
from enum import StrEnum

from primeter.domain.audience import Audience
from primeter.domain.link import AccountKey
from primeter.domain.topic import Topics


class Reaction(StrEnum):
    """To a warning."""

    POSTED = "posted"  # anyway
    FIXED = "fixed"
    CANCELLED = "cancelled"
    DISMISSED = "dismissed"  # a finding, as not about them


class Stance(StrEnum):
    SHARE = "share"
    HIDE = "hide"


@dataclass(frozen=True, slots=True)
class Decision:
    """The unit that the learner's privacy guarantee protects."""

    topics: Topics
    account: AccountKey
    audience: Audience
    stance: Stance


@dataclass(frozen=True, slots=True)
class Leaning:
    """What the private model expects."""

    stance: Stance
    sure: bool
    """Whether it stands so far out of the model's noise that a warning may follow it."""
