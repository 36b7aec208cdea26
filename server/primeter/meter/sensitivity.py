"""How much harm the things that an item reveals can do."""

from collections.abc import Iterable, Mapping

from primeter.domain.category import Category, Tier
from primeter.domain.finding import Facet, Fact, Finding
from primeter.domain.score import Factor
from primeter.meter import constants
from primeter.meter.combine import combine

Tiers = Mapping[Category, Tier]

_TIER_WORDS = {
    Tier.SENSITIVE: "This is among the most sensitive things to share.",
    Tier.SEMI_SENSITIVE: "A stranger could misuse this.",
    Tier.NON_SENSITIVE: "This is an everyday detail, but details add up.",
}


def tier_of(category: Category, moved: Tiers, facet: Facet | None = None) -> Tier:
    if category in constants.SENSITIVE:
        return Tier.SENSITIVE
    if facet in constants.SEMI_SENSITIVE_FACETS:
        return Tier.SEMI_SENSITIVE
    return moved.get(category) or (Tier.SEMI_SENSITIVE if category in constants.SEMI_SENSITIVE else Tier.NON_SENSITIVE)


def weigh(finding: Finding, moved: Tiers) -> float:
    rarity = 1 + constants.RARITY_SWING * (finding.rarity - 0.5)
    harm = min(1.0, constants.TIER_WEIGHT[_tier(finding, moved)] * rarity)
    return harm * constants.SUBJECT_WEIGHT[finding.subject] * finding.confidence * finding.explicitness


def weightiest(findings: Iterable[Finding], moved: Tiers) -> list[tuple[float, Finding]]:
    """The strongest finding for each distinct fact that weighs anything, the worst first."""
    weighed = sorted(((weigh(f, moved), f) for f in findings), key=lambda pair: (-pair[0], pair[1].fact))
    best: dict[Fact, tuple[float, Finding]] = {}
    for weight, finding in weighed:
        if weight:
            best.setdefault(finding.fact, (weight, finding))
    return list(best.values())


def sensitivity(findings: Iterable[Finding], moved: Tiers) -> Factor:
    ranked = weightiest(findings, moved)
    reasons = explain((finding for _, finding in ranked), moved)
    return Factor(combine(weight for weight, _ in ranked), reasons or ("Nothing personal was found.",))


def explain(findings: Iterable[Finding], moved: Tiers) -> tuple[str, ...]:
    """A line for each distinct reason. The first of each tier also says what the tier means."""
    lines: dict[str, str] = {}
    untold = dict(_TIER_WORDS)
    for finding in findings:
        inferred = "It is implied, not stated." if finding.explicitness < constants.STATED_FROM else ""
        if finding.reason not in lines:
            lines[finding.reason] = " ".join(
                filter(None, (finding.reason, untold.pop(_tier(finding, moved), ""), inferred))
            )
    return tuple(lines.values())


def _tier(finding: Finding, moved: Tiers) -> Tier:
    return tier_of(finding.category, moved, finding.facet)
