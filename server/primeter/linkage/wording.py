"""Names for facts, as they read in a list."""

from collections.abc import Sequence

from primeter.domain.category import Category
from primeter.domain.finding import Facet, Finding

_FACETS = {
    Facet.HOME: "home town",
    Facet.BIRTHDAY: "birthday",
    Facet.POSITION: "exact whereabouts",
    Facet.PLATE: "number plate",
    Facet.SERIAL: "camera serial number",
}


def label(finding: Finding) -> str:
    if finding.facet in _FACETS and finding.category is not Category.ADDRESS:
        return _FACETS[finding.facet]
    return finding.category.label


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
