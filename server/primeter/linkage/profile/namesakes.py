"""Keeps two strangers of one name apart. The tables count names in the US, and a name gathers in its own places."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from primeter.domain.account import Identity
from primeter.domain.link import Clue, Evidence, Persona
from primeter.linkage import ratios
from primeter.linkage.odds import ratio_of
from primeter.linkage.profile.crowd import Crowd
from primeter.linkage.profile.lexicon import words_of
from primeter.linkage.profile.names import name_words
from primeter.linkage.profile.naming import naming_nats


def beyond_name(crowd: Crowd, own: str, first: Persona, second: Persona) -> float:
    """The ratio that the first's handle or name has by more than a personal name or everyday words."""
    theirs = second.profile.handle, second.profile.name
    real = [word for words in _real_names(first, second) for word in words]
    odd = [other for other in theirs if not _is_mere(crowd, own, other, real) and not _is_mere(crowd, other, own, real)]
    return ratio_of(naming_nats(crowd, own, odd).max()) if odd else 0.0


def tempered(crowd: Crowd, first: Persona, second: Persona, evidence: Iterable[Evidence]) -> Iterator[Evidence]:
    """Lowers a location until it and a mere name are short of confident, unless the name is known as rare there."""
    found = list(evidence)
    name = max((each.ratio for each in found if each.clue in (Clue.NAME, Clue.HANDLE)), default=1.0)
    for each in found:
        together = name * each.ratio
        if each.clue is Clue.LOCATION and together > ratios.MOST_NAME_AND_PLACE and not _is_rare(crowd, first, second):
            odd = max(beyond_name(crowd, own, first, second) for own in (first.profile.handle, first.profile.name))
            yield replace(each, ratio=min(each.ratio, max(ratios.MOST_NAME_AND_PLACE, odd * each.ratio, name) / name))
        else:
            yield each


def _is_rare(crowd: Crowd, first: Persona, second: Persona) -> bool:
    """Both live where names were counted, and less than one bearer is expected in that whole country."""
    counted = first.profile.country == second.profile.country == ratios.COUNTED_IN
    nats = [crowd.nats("".join(words)) for words in _real_names(first, second)]
    return counted and min(nats, default=0.0) > math.log(ratios.PEOPLE)


def _real_names(*personas: Persona) -> list[list[str]]:
    named = (name_words(each.profile.name) for each in personas if each.account.identity is not Identity.PSEUDONYMOUS)
    return [words for words in named if len(words) > 1]


def _is_mere(crowd: Crowd, name: str, other: str, real: list[str]) -> bool:
    """Digits that the other lacks add nothing, and a real name is a mere name even where no table lists it."""
    name = re.sub(r"[0-9]+", lambda digits: digits[0] if digits[0] in other else " ", name)
    kept = name_words(name) if " " in name.strip() and not re.search(r"[0-9]", name) else words_of(name)
    left = "".join(kept)
    for word in sorted(real, key=len, reverse=True):
        left = left.replace(word, "")
    return len(left) < 2 or crowd.is_plain(name)
