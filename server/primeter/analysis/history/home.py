"""A home town, from the place that keeps coming up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date

from primeter.analysis.text.places import Town
from primeter.domain.category import Category
from primeter.domain.finding import Analysis, Facet, Finding, Subject
from primeter.domain.inference import Inference
from primeter.domain.item import Item

_MENTION = 0.25  # of being there: people also talk about places in the news
_LEAST_WEEKS = 3  # a holiday fills a week or two
_HALF_SURE = 3
_LEAD = 1.5  # over the runner-up; a traveller has no one place
_EXPLICITNESS = 0.7


def home(analysed: Iterable[tuple[Item, Analysis]], find_town: Callable[[str], Town | None]) -> Iterator[Inference]:
    weeks: defaultdict[str, dict[int, float]] = defaultdict(dict)
    seen: defaultdict[str, dict[str, Item]] = defaultdict(dict)
    rarity: dict[str, float] = {}
    for item, analysis in analysed:
        for finding in analysis.findings:
            if finding.category is Category.LOCATION and finding.subject is not Subject.OTHER and item.created_at:
                place, week = finding.value, date.toordinal(item.created_at) // 7
                weight = 1 if finding.subject is Subject.SELF else _MENTION
                weeks[place][week] = max(weight, weeks[place].get(week, 0))
                seen[place][item.key] = item
                rarity[place] = max(finding.rarity, rarity.get(place, 0))
    ranked = sorted(((sum(by_week.values()), place) for place, by_week in weeks.items()), reverse=True)
    likely = (pair for pair in ranked if pair[0] >= _LEAST_WEEKS / _LEAD)
    towns = ((weight, place) for weight, place in likely if (town := find_town(place)) and town.name != town.country)
    weight, place = next(towns, (0, ""))
    if weight >= max(_LEAST_WEEKS, _LEAD * next(towns, (0, ""))[0]):
        finding = Finding(
            Category.LOCATION,
            Subject.SELF,
            confidence=weight / (weight + _HALF_SURE),
            reason=f"The places that you keep naming suggest that you live in or near {place}.",
            value=place,
            facet=Facet.HOME,
            explicitness=_EXPLICITNESS,
            rarity=rarity[place],
        )
        caveat = f"It comes up in {len(weeks[place]):,} different weeks. It could also be where you work or often go."
        yield Inference(
            "home", finding, caveat, "Name the region instead, and leave out place tags.", tuple(seen[place].values())
        )
