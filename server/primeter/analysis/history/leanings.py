"""A leaning, from what the person keeps liking and reposting."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from primeter.domain.category import Category
from primeter.domain.finding import Analysis, Finding, Subject
from primeter.domain.inference import Inference
from primeter.domain.item import Item

# Following news on health or ethnicity says little about one's own.
_TELLING = frozenset({Category.POLITICS, Category.RELIGION, Category.SEXUAL_ORIENTATION, Category.TRADE_UNION})
_FEWEST = 3
_LEAST_SHARE = 0.03  # among thousands of likes, every topic turns up a few times
_HALF_SURE = 5
_EXPLICITNESS = 0.7


def leanings(analysed: Iterable[tuple[Item, Analysis]], echoes: int) -> Iterator[Inference]:
    """`echoes` counts all of the account's likes and reposts."""
    by_topic: defaultdict[Category, list[Item]] = defaultdict(list)
    for item, analysis in analysed:
        for finding in analysis.findings if item.kind.echoes else ():
            if finding.category in _TELLING:
                by_topic[finding.category].append(item)
    for category, items in sorted(by_topic.items()):
        if len(items) >= max(_FEWEST, _LEAST_SHARE * echoes):
            reason = f"What you keep liking and reposting points to your {category.label}."
            sure = len(items) / (len(items) + _HALF_SURE)
            yield Inference(
                "leaning",
                Finding(category, Subject.SELF, sure, reason, value="leaning", explicitness=_EXPLICITNESS),
                caveat="Primeter keeps only the topic. A reader also sees which side the posts take.",
                advice="Undo the likes and reposts, or limit who can see them.",
                items=tuple(items),
            )
