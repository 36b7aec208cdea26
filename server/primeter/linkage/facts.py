"""The evidence in what two accounts state: identifiers and facts that agree, and facts that cannot both hold."""

import math
from collections.abc import Iterator, Mapping, Sequence

from primeter.domain.category import Category
from primeter.domain.finding import Facet, Finding, Subject
from primeter.domain.link import Clue, Evidence
from primeter.linkage import ratios
from primeter.linkage.wording import label, listed

_LEAST_CONFIDENCE = 0.5


def agreeing(
    first: Sequence[Finding], second: Sequence[Finding], who: str = "Both accounts show"
) -> Iterator[Evidence]:
    theirs = {finding.fact for finding in stated(second)}
    shared = list({finding.fact: finding for finding in stated(first) if finding.fact in theirs}.values())
    if serials := [finding for finding in shared if finding.facet is Facet.SERIAL]:
        yield Evidence(Clue.SERIAL, ratios.SERIAL, f"{who} the same camera serial number.", edits=len(serials))
    for clue, table in ((Clue.IDENTIFIER, ratios.IDENTIFIERS), (Clue.FACTS, ratios.SHARED_FACTS)):
        if known := [finding for finding in shared if _ratio(finding, table)]:
            # Each kind counts once: a second place or employer mostly follows from the first.
            kinds = dict(sorted((label(finding), _ratio(finding, table)) for finding in known))
            ratio = min(math.prod(kinds.values()), ratios.MOST_FACTS) if clue is Clue.FACTS else max(kinds.values())
            yield Evidence(clue, ratio, f"{who} the same {listed(list(kinds))}.", edits=len(known))


def contradicting(first: Sequence[Finding], second: Sequence[Finding]) -> Iterator[Evidence]:
    disputed = {}
    for facet, ratio in ratios.CONTRADICTIONS.items():
        ours, theirs = (
            {each.value: each for each in stated(side) if each.facet is facet and each.category is not Category.ADDRESS}
            for side in (first, second)
        )
        if ours and theirs and ours.keys().isdisjoint(theirs):
            disputed[label(ours[min(ours)])] = ratio
    if disputed:
        reason = f"The two accounts give a different {listed(list(disputed))}."
        yield Evidence(Clue.CONTRADICTION, math.prod(disputed.values()), reason)


def stated(findings: Sequence[Finding]) -> Iterator[Finding]:
    """Those that give a value for the person or their child."""
    for finding in findings:
        own = finding.subject is Subject.SELF or (
            finding.subject is Subject.OTHER and finding.category is Category.CHILD
        )
        if own and finding.value and finding.confidence >= _LEAST_CONFIDENCE:
            yield finding


def _ratio(finding: Finding, table: Mapping[str, float]) -> float:
    if finding.category is Category.ADDRESS:  # it has the facet of a home town, and is far more than one
        return table.get(finding.category, 0.0)
    return table.get(finding.facet or "") or table.get(finding.category, 0.0)
