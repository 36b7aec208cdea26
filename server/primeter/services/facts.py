"""What a stranger can learn: the facts of all accounts together, by dimension and category."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from sqlmodel import Session

from primeter.domain.account import Account
from primeter.domain.audience import Audience
from primeter.domain.category import Category
from primeter.domain.finding import Facet, Fact, Finding, Subject
from primeter.domain.inference import Inference
from primeter.domain.item import Item
from primeter.domain.link import AccountKey
from primeter.domain.score import Level
from primeter.linkage.exposure import Exposure
from primeter.meter import advice
from primeter.meter.score import Evidence, Pooled
from primeter.services.browsing import Browsing
from primeter.services.dimensions import Dimension, dimension_of
from primeter.services.passages import is_secret
from primeter.services.quoting import Quoted, quoted
from primeter.store import items

_FIRST = 2
_MARGIN = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class KnownFact:
    id: str
    summary: str
    value: str
    """What is revealed, where a few words say it."""
    score: float
    level: Level
    advice: str
    caveat: str
    """How far to believe it, where it is concluded from many items."""
    items: int
    accounts: tuple[Account, ...]
    audience: Audience
    """The widest among the items."""
    mark: str
    example: Quoted | None


@dataclass(frozen=True, slots=True)
class FactGroup:
    dimension: Dimension
    category: Category
    label: str
    total: int
    facts: tuple[KnownFact, ...]
    """The worst of them."""


@dataclass(frozen=True, slots=True)
class Knowable:
    groups: tuple[FactGroup, ...]
    """The worst first."""
    unseen: int
    """Facts that are only in items which nobody else can see. They are not listed."""


@dataclass(frozen=True, slots=True)
class _Source:
    """One account's evidence for one fact."""

    account_pk: int
    account: Account
    pooled: Pooled
    leak: float
    items: list[Item]
    inference: Inference | None


def fact_id(fact: Fact) -> str:
    return blake2b("|".join(fact).encode(), digest_size=8).hexdigest()


def items_behind(exposure: Exposure, evidence: Sequence[Evidence]) -> dict[str, Item]:
    """By key. An inference stands for all the items that it rests on."""
    behind = {each.item.key: each.item for each in evidence}
    for key in exposure.inferences.keys() & behind.keys():
        del behind[key]
        behind |= {item.key: item for item in exposure.inferences[key].items}
    return behind


def knowable(
    browsing: Browsing, account: AccountKey | None, opened: tuple[Dimension, Category] | None = None, most: int = _FIRST
) -> Knowable:
    """With `opened`, that group alone."""
    counted: defaultdict[tuple[Dimension, Category], dict[Fact, float]] = defaultdict(dict)
    stated: set[Fact] = set()
    for _, exposure in browsing.exposures(account):
        for pooled, leak in exposure.facts():
            stated.add(fact := pooled.best.finding.fact)
            if pooled.visible:
                leaks = counted[dimension_of(fact), fact.category]
                leaks[fact] = max(leak, leaks.get(fact, 0))
    worst = {
        group: sorted(leaks, key=leaks.__getitem__, reverse=True)[:most]
        for group, leaks in counted.items()
        if opened in (None, group)
    }
    sources = _sources(browsing, account, {fact for facts in worst.values() for fact in facts})
    with browsing.installation.vault.database.reading() as session:
        groups = [
            FactGroup(*group, _label(group, counted[group]), len(counted[group]), known)
            for group, facts in worst.items()
            # One may have gone between the two looks.
            if (known := tuple(_known(session, browsing, sources[fact]) for fact in facts if fact in sources))
        ]
    groups.sort(key=lambda group: -group.facts[0].score)
    return Knowable(tuple(groups), len(stated) - sum(map(len, counted.values())))


def _sources(browsing: Browsing, account: AccountKey | None, wanted: set[Fact]) -> dict[Fact, list[_Source]]:
    sources = defaultdict(list)
    for row, exposure in browsing.exposures(account):
        for pooled, leak in exposure.facts():
            if (fact := pooled.best.finding.fact) in wanted:
                behind = list(items_behind(exposure, exposure.evidence(fact)).values())
                inference = exposure.inferences.get(pooled.best.item.key)
                sources[fact].append(_Source(row.pk, exposure.context.account, pooled, leak, behind, inference))
    return sources


def _label(group: tuple[Dimension, Category], facts: dict[Fact, float]) -> str:
    category = group[1]
    of_others = category is not Category.CHILD and all(fact.subject is Subject.OTHER for fact in facts)
    return f"Someone else's {category.label}" if of_others else f"Your {category.label}"


def _known(session: Session, browsing: Browsing, sources: list[_Source]) -> KnownFact:
    worst = max(sources, key=lambda source: source.leak)
    item, finding, inference = worst.pooled.best.item, worst.pooled.best.finding, worst.inference
    audiences = {each.audience_on(source.account) for source in sources for each in source.items}
    examples = (
        quoted(session, worst.account_pk, worst.account, stored.item, stored.analysis.findings, [finding], _MARGIN)
        for stored in items.by_key(session, worst.account_pk, [item.key])
        if stored.analysis
    )
    score = round(worst.leak, 1)
    return KnownFact(
        id=fact_id(finding.fact),
        summary=finding.reason,
        value="" if inference or is_secret(finding) else _value(browsing, finding),
        score=score,
        level=Level.HIGH if advice.always_warns(finding) else advice.level(score),
        advice=inference.advice if inference else advice.after_posting(item, finding),
        caveat=inference.caveat if inference else "",
        items=sum(len(source.items) for source in sources),
        accounts=tuple(source.account for source in sources),
        audience=Audience.PUBLIC if Audience.PUBLIC in audiences else max(audiences, key=list(Audience).index),
        mark=finding.mark,
        example=next(examples, None),
    )


def _value(browsing: Browsing, finding: Finding) -> str:
    if finding.facet is Facet.BIRTHDAY:  # its normal form is no date that people would recognise
        return ""
    if finding.latitude is not None and finding.longitude is not None and (atlas := browsing.atlas.get()):
        town = atlas.nearest(finding.latitude, finding.longitude)
        return f"A spot in or near {town.name} ({finding.value})" if town else finding.value
    return finding.value
