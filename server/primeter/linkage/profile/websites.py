"""The web addresses that two accounts share, weighed by how surely each is the person's own."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from primeter.domain.link import Profile
from primeter.linkage import ratios
from primeter.linkage.profile.crowd import Crowd
from primeter.linkage.profile.lexicon import words_of
from primeter.linkage.profile.names import name_words

LONGEST_BIO = 2000
ADDRESS = re.compile(r"(?<![\w@.-])(?:www\.)?((?:[a-z0-9-]{1,63}\.){1,4}[a-z]{2,20})\b(/[^\s?#]*)?(?:\?([^\s#]*))?")

_USUAL_ENDING = re.compile(r"\.(?:com|org|net|info|blog|dev|app|[a-z]{2})$")
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|igsh|igshid|mibextid|si|ref|hl|lang)=|$")
_BIG_SITES = """x twitter facebook instagram flickr youtube tiktok google linkedin linktr wikipedia amazon gmail t
    bit"""
_EVERYONES = frozenset(_BIG_SITES.split())
_RARE_NATS = 12.0  # a surname or handle this rare is not in an address by chance
_ODD_NATS = 25.0  # firms and causes have shorter domains


class Address(NamedTuple):
    host: str
    page: str
    """The path and the query, without what only tracks a click."""


def addresses(text: str) -> set[Address]:
    """The front page of a site that everyone uses is nobody's own."""
    found = set()
    for host, path, query in ADDRESS.findall(text.casefold()):
        asked = "&".join(sorted(part for part in query.rstrip(".,!)").split("&") if not _TRACKING.match(part)))
        page = path.rstrip("/.,!)") + (asked and f"?{asked}")
        if page or host.split(".")[-2] not in _EVERYONES:
            found.add(Address(host, page))
    return found


def websites(profile: Profile) -> set[Address]:
    """In a bio, "live.laugh.love" is no address."""
    written = {each for each in addresses(profile.bio[:LONGEST_BIO]) if _USUAL_ENDING.search(each.host)}
    return written | addresses(" ".join(profile.websites))


def shared_ratio(crowd: Crowd, ours: Iterable[Address], theirs: set[Address], *owners: Profile) -> float:
    """0 if none is shared. On a domain of one's own any two pages match, and elsewhere only the same page."""
    best, hosts = 0.0, {each.host for each in theirs}
    for address in (each for each in ours if each.host in hosts):
        same, domain = address in theirs, address.host.rpartition(".")[0]
        if any(_bears_name(crowd, domain + address.page * same, owner) for owner in owners):
            best = max(best, ratios.OWN_WEBSITE)
        elif crowd.nats("".join(words_of(domain))) >= _ODD_NATS and (same or _has_front(address, theirs)):
            best = max(best, ratios.SMALL_WEBSITE)
        elif same:
            best = max(best, ratios.WEBSITE)
    return best


def _bears_name(crowd: Crowd, address: str, owner: Profile) -> bool:
    letters, words = "".join(words_of(address)), name_words(owner.name)
    parts = [part for part in (*words, "".join(words_of(owner.handle))) if len(part) > 4 and part in letters]
    whole = len(words) > 1 and words[0] + words[-1] in letters
    return whole or any(crowd.nats(part) >= _RARE_NATS for part in parts)


def _has_front(address: Address, theirs: set[Address]) -> bool:
    return not address.page or Address(address.host, "") in theirs
