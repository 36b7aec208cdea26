"""Makes one list of what the identifiers' patterns and the model's two readings found."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from primeter.domain.category import Category
from primeter.domain.finding import Finding, Subject

_NAMES = (Category.PERSON, Category.LOCATION)
# A child's name, or a town in an address, is already reported as that.
_SAID_BY = {
    Category.PERSON: (Category.PERSON, Category.CHILD, Category.ADDRESS),
    Category.LOCATION: (Category.LOCATION, Category.CHILD, Category.ADDRESS),
}


def merge(identifiers: Sequence[Finding], disclosures: Iterable[Finding], names: Iterable[Finding]) -> list[Finding]:
    """Findings of one category never overlap. The model can strengthen an identifier, and never weakens one."""
    kept = list(identifiers)
    owner = {at: index for index, finding in enumerate(kept) for at in _positions(finding)}
    for finding in disclosures:
        if finding.category in _NAMES and finding.subject is Subject.MENTION:
            continue  # the head for names is the better judge of these
        claimed = {owner[at] for at in _positions(finding) if at in owner}
        same = [index for index in claimed if kept[index].category is finding.category]
        for index in same:
            kept[index] = _strengthened(kept[index], finding)
        if not claimed or (not same and _is_mostly_free(finding, owner)):
            kept.append(finding)

    said = {(at, finding.category) for finding in kept for at in _positions(finding)}
    for name in names:
        rivals = _SAID_BY[name.category]
        if not any(at in owner or any((at, rival) in said for rival in rivals) for at in _positions(name)):
            kept.append(name)
    return sorted(kept, key=lambda finding: (finding.start, finding.end))


def _strengthened(identifier: Finding, reading: Finding) -> Finding:
    if reading.subject is not identifier.subject:
        return identifier
    confidence = max(identifier.confidence, reading.confidence)
    return replace(identifier, confidence=confidence, facet=identifier.facet or reading.facet)


def _is_mostly_free(finding: Finding, owner: dict[int, int]) -> bool:
    positions = _positions(finding)
    return sum(at in owner for at in positions) * 2 < len(positions)


def _positions(finding: Finding) -> range:
    return range(finding.start or 0, finding.end or 0)
