"""Conclusions that rest on many items."""

from dataclasses import dataclass
from typing import Literal

from primeter.domain.finding import Finding
from primeter.domain.item import Item

Theme = Literal["leaning", "home", "routine", "mood", "personality"]


@dataclass(frozen=True, slots=True)
class Inference:
    topic: Theme
    finding: Finding
    caveat: str
    """How far to believe it."""
    advice: str
    items: tuple[Item, ...]
