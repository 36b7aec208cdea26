"""Scores, and what the person is told about them."""

from dataclasses import dataclass
from enum import StrEnum

from primeter.domain.account import Account
from primeter.domain.audience import Audience
from primeter.domain.category import Category
from primeter.domain.emotion import Emotion
from primeter.domain.finding import Finding, Subject, Unchecked


class Status(StrEnum):
    WARN = "warn"
    INCOMPLETE = "incomplete"
    CLEAR = "clear"


class Level(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


@dataclass(frozen=True, slots=True)
class Factor:
    value: float
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Score:
    sensitivity: Factor
    linkage: Factor
    visibility: Factor

    @property
    def leak(self) -> float:
        return 100 * self.sensitivity.value * self.linkage.value * self.visibility.value


@dataclass(frozen=True, slots=True)
class Explanation:
    sensitivity: tuple[str, ...]
    linkage: tuple[str, ...]
    visibility: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rating:
    """A score as people see it. Only the status `clear` may be shown as safe, whatever the level."""

    status: Status
    score: float
    level: Level
    sensitivity: float
    linkage: float
    visibility: float
    summary: str
    explanation: Explanation
    unchecked: tuple[Unchecked, ...]


@dataclass(frozen=True, slots=True)
class Rise:
    before: float
    after: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict(Rating):
    """The rating of one draft or item."""

    audience: Audience
    advice: str
    findings: tuple[Finding, ...]
    emotions: tuple[Emotion, ...]
    unmasks: Rise | None
    """The whole account's score, when a draft would identify the person behind a pseudonym."""
    links: tuple[str, ...]
    """What a draft shares with the person's other accounts. Only this and `tied` name them: no page may get either."""
    tied: tuple[Account, ...]
    """The accounts that it warns about, until each is marked as openly connected with the draft's own."""
    suggested_audience: Audience | None = None
    """The widest at which a draft that warns would not."""
    adapted: tuple[str, ...] = ()
    """How the person's habits and limits bore on a draft. These may name their own topics: no page may get them."""


@dataclass(frozen=True, slots=True)
class Leak:
    """One fact that an account gives away, with the item that shows it most."""

    category: Category
    subject: Subject
    score: float
    level: Level
    summary: str
    advice: str
    items: int
    excerpt: str
    url: str | None
    picture: int | None
    """The slot of that item's first picture, where one was kept."""
    mark: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing(Rating):
    """The rating of a whole account."""

    account: Account
    items: int
    waiting: int
    """Items that are stored and not analysed yet."""
    needs_audience: bool
    """Whether some items count as public only because nobody has said who sees them."""
    leaks: tuple[Leak, ...]
