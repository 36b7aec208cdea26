"""The evidence in what two accounts state: identifiers and facts that agree, and facts that cannot both hold."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from primeter.domain.category import Category
from primeter.domain.finding import Facet, Fact, Finding, Subject
from primeter.domain.link import Clue, Evidence
from primeter.linkage import ratios
from primeter.linkage.wording import label, listed

_LEAST_CONFIDENCE = 0.5


class Stated:
    """What an account or a draft states, ready to be looked up: an account can state thousands, and a draft a few."""

    def __init__(self, findings: Sequence[Finding], sources: Iterable[tuple[Fact, tuple[str, ...]]] = ()) -> None:
        self.findings = {finding.fact: finding for finding in stated(findings)}
        self.kinds = Counter(label(each) for each in self.findings.values() if _ratio(each, ratios.SHARED_FACTS))
        self.sources = dict(sources)


def agreeing(first: Stated, second: Stated, who: str = "Both accounts show") -> Iterator[Evidence]:
    def evidence(clue: Clue, ratio: float, findings: Sequence[Finding]) -> Evidence:
        what = listed(sorted(set(map(label, findings))))
        items = {
            key: next(iter(second.sources.get(each.fact, ())), "")
            for each in findings
            for key in first.sources.get(each.fact, ())
        }
        advice = "" if clue is Clue.SERIAL else f"Remove the {what} that both accounts give from this one."
        return Evidence(
            clue, ratio, f"{who} the same {what}.", tuple(items.items()), len(items) or len(findings), advice
        )

    shared = [finding for fact, finding in first.findings.items() if fact in second.findings]
    if serials := [finding for finding in shared if finding.facet is Facet.SERIAL]:
        yield evidence(Clue.SERIAL, ratios.SERIAL, serials)
    if known := [finding for finding in shared if _ratio(finding, ratios.IDENTIFIERS)]:
        yield evidence(Clue.IDENTIFIER, max(_ratio(finding, ratios.IDENTIFIERS) for finding in known), known)
    known = [finding for finding in shared if _ratio(finding, ratios.SHARED_FACTS)]
    counts = Counter(map(label, known))
    # Each kind counts once: a second place or employer mostly follows from the first. And every value that one side
    # states is a try against every value of the other's, so long lists meet by chance.
    overlap = {kind: count**2 / (first.kinds[kind] * second.kinds[kind]) for kind, count in counts.items()}
    kinds = dict(sorted((label(each), _ratio(each, ratios.SHARED_FACTS) * overlap[label(each)]) for each in known))
    if telling := [finding for finding in known if kinds[label(finding)] > 1]:
        ratio = min(math.prod(each for each in kinds.values() if each > 1), ratios.MOST_FACTS)
        yield evidence(
            Clue.LOCATION if all(each.facet is Facet.HOME for each in telling) else Clue.FACTS, ratio, telling
        )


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
