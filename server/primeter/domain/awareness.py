"""The scopes within which the person means to share: how widely, in what detail and for how long."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from primeter.domain.audience import Audience
from primeter.domain.decision import Stance
from primeter.domain.link import AccountKey


class Depth(StrEnum):
    """What a reader can do with it, from least to most."""

    HINT = "hint"  # guess
    GENERAL = "general"  # know: a town, an illness
    EXACT = "exact"  # act: coordinates, a number


class Preset(StrEnum):
    OPEN = "open"
    BALANCED = "balanced"
    CAREFUL = "careful"


@dataclass(frozen=True, slots=True)
class Limit:
    breadth: Audience = Audience.PUBLIC
    depth: Depth = Depth.EXACT
    lifetime: int | None = None
    """In days. None is for ever."""


@dataclass(frozen=True, slots=True)
class Scopes:
    """In the keys, None stands for every account."""

    presets: Mapping[AccountKey | None, Preset] = field(default_factory=dict)
    limits: Mapping[tuple[str, AccountKey | None], Limit] = field(default_factory=dict)
    """The person's own, by topic."""


class Choice(NamedTuple):
    audience: Audience
    stance: Stance


@dataclass(frozen=True, slots=True)
class Rule:
    """What the person has done with one topic on one account."""

    choices: tuple[Choice, ...] = ()
    """The latest, oldest first."""
    pinned: Audience | None = None
    """The widest audience that they have said is fine. It overrides the choices."""
    shared: Mapping[str, Audience] = field(default_factory=dict)
    """The particulars that they have posted despite a warning, oldest first, each with its widest audience."""


Rules = Mapping[tuple[str, AccountKey], Rule]
