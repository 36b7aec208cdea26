"""The person's own categories, about which they decide to share or hide."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from primeter.domain.category import Category
from primeter.domain.finding import Finding, Subject

Topics = Mapping[str, float]
"""How far some content is of each topic, by key. From 0 to 1. A photo's scenes sum to 1; named topics come on top."""

OTHER, SCENE, NAMED = "other:", "scene:", "named:"
"""The keys' prefixes. One's own details have none: `health`, `other:health`, `scene:dog`, `named:3`."""


class TopicKind(StrEnum):
    DETAIL = "detail"  # a category of findings
    SCENE = "scene"  # what a photo shows
    NAMED = "named"  # by the person


@dataclass(frozen=True, slots=True)
class Topic:
    key: str
    label: str
    kind: TopicKind


def topic_of(finding: Finding) -> str:
    """Sharing one's own health says nothing about a friend's, so the two are apart."""
    theirs = finding.subject is Subject.OTHER and finding.category is not Category.CHILD
    return OTHER + finding.category if theirs else finding.category.value


def category_of(key: str) -> Category | None:
    return None if key.startswith((SCENE, NAMED)) else Category(key.removeprefix(OTHER))


DETAILS = (
    *(Topic(c.value, f"Your {c.label}", TopicKind.DETAIL) for c in Category),
    *(Topic(OTHER + c, f"Someone else's {c.label}", TopicKind.DETAIL) for c in Category if c is not Category.CHILD),
)
