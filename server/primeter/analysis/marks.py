"""The mark by which a dismissed finding is known again. It is a digest, so that no draft is stored."""

import re
from dataclasses import replace
from hashlib import blake2b

from primeter.domain.finding import Finding

_LEAD_WORDS = 3
_LEAD_CHARACTERS = 60


def marked(finding: Finding, text: str = "", *, picture: str = "") -> Finding:
    """The words that lead up to it count too: dismissing "my sign is cancer" must not silence "I have cancer"."""
    said: tuple[str, ...] = finding.fact
    if picture and not (finding.value and finding.rarity == 1):  # one dismissed face must not silence every face
        said = (*finding.fact, picture, str(finding.box))
    elif finding.start is not None and finding.rarity < 1:  # a unique value is the same thing in any sentence
        lead = _words(text[max(0, finding.start - _LEAD_CHARACTERS) : finding.start])[-_LEAD_WORDS:]
        said = (finding.category, *lead, *_words(text[finding.start : finding.end]))
    return replace(finding, mark=blake2b("|".join(said).encode(), digest_size=8).hexdigest())


def _words(text: str) -> list[str]:
    return re.findall(r"\S+", text.casefold())
