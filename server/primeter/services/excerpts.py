"""The words round a finding, as lists show them."""

from primeter.domain.finding import Finding
from primeter.domain.item import Item
from primeter.meter import advice

_MARGIN = 70


def excerpt_of(item: Item, finding: Finding) -> str:
    if not item.text or finding.start is None or finding.end is None:
        return "" if advice.always_warns(finding) else finding.value  # a secret's value is its digest
    start, end = max(0, finding.start - _MARGIN), finding.end + _MARGIN
    return ("…" if start else "") + item.text[start:end] + ("…" if end < len(item.text) else "")
