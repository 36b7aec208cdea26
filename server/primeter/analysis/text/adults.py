"""The model takes a name beside a birthday or a school for a child's, even where the text says whose it is."""

import re
from dataclasses import replace

from primeter.domain.category import Category
from primeter.domain.finding import Facet, Finding, Subject, reason_for

# Boyfriends and girlfriends are left out, since children have them, and so is the "little man".
_ADULT = (
    r"(?:husband|hubby|wife|wifey|spouse|partner|fianc[eé]e?"
    r"|(?:step|grand)?(?:m[ou]m|mother|dad|father)|grandma|grandpa"
    r"|marido|espos[oa]|mujer|prometid[oa]|madre|padre|mamá|papá|abuel[oa]"
    r"|ehemann|ehefrau|(?:meine[mn]?|mein) mann|meiner? frau|verlobte[mnr]?|mutter|vater|oma|opa"
    r"|mari|époux|épouse|ma femme|conjointe?|mère|père"
    r"|ektemann(?:en)?|mannen min|min mann|kona|kone|samboer(?:en)?|forloveden?|moren|mora|faren|beste(?:mor|far))"
)
_OWNER = r"(?:my|our|mi|meine?[mnr]?|mon|ma|min)"
# A comma must be that of an aside: "my wife, Emma and I" and "like her dad, Emma loves it" name a second person.
_BEFORE = re.compile(rf"\b{_ADULT}(?: min?)?(?P<comma>,)? $", re.IGNORECASE)
_CLOSES = re.compile(r"\s*(?:[.!?)\n]|$)|,(?! *(?:\d|(?-i:[A-ZÀ-Þ])))", re.IGNORECASE)
_AFTER = re.compile(
    rf"(?:,| \() ?{_OWNER} (?:(?!and |y |et |und |og )\w+ )?{_ADULT}(?=[.!?)]|,(?! *(?:and|{_OWNER}) )|$)",
    re.IGNORECASE,
)
# "I told my husband Emma starts school": the name opens a clause of its own.
_TOLD = re.compile(r"\b(?:told|tell(?:s|ing)?|remind\w*|promis\w+|text\w*|warn\w*)(?: \w+){0,2} $", re.IGNORECASE)
_REACH = 40


def grown_up(finding: Finding, text: str) -> Finding:
    """A child's name that stands in apposition to a word for a partner or parent becomes another person's name."""
    if finding.facet is not Facet.NAME or finding.subject is Subject.MENTION:
        return finding
    start, end = finding.start or 0, finding.end or 0
    if not (_follows_an_adult(text, start, end) or _AFTER.match(text, end)):
        return finding
    reason = reason_for(Category.PERSON, Subject.OTHER)
    return replace(finding, category=Category.PERSON, subject=Subject.OTHER, facet=None, reason=reason)


def _follows_an_adult(text: str, start: int, end: int) -> bool:
    adult = _BEFORE.search(text, max(0, start - _REACH), start)
    if not adult or _TOLD.search(text, max(0, adult.start() - _REACH), adult.start()):
        return False
    return not adult["comma"] or bool(_CLOSES.match(text, end))
