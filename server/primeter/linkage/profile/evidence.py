"""The evidence in two profiles."""

import re
from collections.abc import Iterator

from primeter.domain.account import Account, Network
from primeter.domain.link import Clue, Evidence, Profile
from primeter.linkage import ratios
from primeter.linkage.content.methods import PICTURES
from primeter.linkage.odds import ratio_of
from primeter.linkage.profile.crowd import Crowd
from primeter.linkage.profile.lexicon import words_of
from primeter.linkage.profile.rank import likeness

_RARE = 100_000
_EVERYDAY_NATS = 6.0  # a word commoner than this is in any bio
_BIO_TEMPER = 0.35  # the words of a bio come in phrases
_LONGEST_BIO = 2000
_HOSTS = {
    Network.X: r"(?:x|twitter)\.com",
    Network.FACEBOOK: r"(?:facebook|fb)\.(?:com|me)",
    Network.INSTAGRAM: r"instagram\.com",
    Network.FLICKR: r"flickr\.com/(?:photos|people)",
}
_ADDRESS = re.compile(r"(?<![\w@.-])(?:www\.)?((?:[a-z0-9-]{1,63}\.){1,4}[a-z]{2,20})\b(/[^\s?#]*)?")
_USUAL_ENDING = re.compile(r"\.(?:com|org|net|info|blog|dev|app|[a-z]{2})$")
_BIG_SITES = """x twitter facebook instagram flickr youtube tiktok google linkedin linktr wikipedia amazon gmail t
    bit"""
_EVERYONES = frozenset(_BIG_SITES.split())


def naming(crowd: Crowd, first: Profile, second: Profile) -> Iterator[Evidence]:
    fields = {Clue.HANDLE: first.handle, Clue.NAME: first.name}
    theirs_are_plain = all(crowd.is_plain(name) for name in (second.handle, second.name) if name)
    for (clue, own), nats in zip(fields.items(), likeness(crowd, first, [second])[:, 0], strict=True):
        if nats:
            ratio = max(ratio_of(nats), ratios.UNRELATED_NAMES)
            if theirs_are_plain or crowd.is_plain(own):
                ratio = min(ratio, ratios.MOST_PLAIN_NAME)
            how = "resembles the other account's name or handle, " + (
                "in a way that few people's do" if ratio >= _RARE else "as many people's do"
            )
            yield Evidence(clue, ratio, f"The {clue} {how if ratio > 1 else 'is unlike those of the other account'}.")


def details(crowd: Crowd, first: Profile, second: Profile) -> Iterator[Evidence]:
    if (place := words_of(first.location)) and place == words_of(second.location):
        population = max(first.population or 0, second.population or 0)
        most = min(ratios.PEOPLE / population, ratios.MOST_LOCATION) if population else ratios.UNKNOWN_PLACE
        ratio = most if population else min(most, ratio_of(crowd.nats("".join(place))))
        if ratio > 1:
            yield Evidence(Clue.LOCATION, ratio, "Both profiles give the same location.")
    names = words_of(f"{first.name} {first.handle} {second.name} {second.handle}")
    words = (_bio_words(first) & _bio_words(second)).difference(names)
    nats = _BIO_TEMPER * sum(max(0.0, min(crowd.nats(word), 12.0) - _EVERYDAY_NATS) for word in sorted(words))
    if nats > 1:
        yield Evidence(Clue.BIO, min(ratio_of(nats), ratios.MOST_BIO), "The two bios share uncommon words.")
    if _websites(first) & _websites(second):
        yield Evidence(Clue.WEBSITE, ratios.OWN_WEBSITE, "Both profiles link to the same website.")
    if first.avatar and second.avatar and (same := PICTURES.compare(first.avatar, second.avatar)):
        borrowed = "" if same.ratio == ratios.OWN_PHOTO else ", but it looks like one that many people use"
        yield Evidence(Clue.AVATAR, same.ratio, f"Both accounts have the same profile picture{borrowed}.")


def points_to(text: str, author: Account, target: Account) -> bool:
    """By its address, or as @handle where that is not also the author's own."""
    handle = (target.handle or "").casefold()
    ways = [rf"\b{_HOSTS[target.network]}/@?{re.escape(name)}" for name in (handle, target.id.casefold()) if name]
    if handle and handle != (author.handle or "").casefold():
        ways.append(rf"(?<![\w.])@{re.escape(handle)}")
    return any(re.search(rf"{way}(?!\w|\.\w)", text.casefold()) for way in ways)


def shown_text(profile: Profile) -> str:
    return " ".join([profile.bio[:_LONGEST_BIO], *profile.websites])


def _bio_words(profile: Profile) -> set[str]:
    return set(words_of(_ADDRESS.sub(" ", re.sub(r"https?://", " ", profile.bio[:_LONGEST_BIO].casefold()))))


def _websites(profile: Profile) -> set[str]:
    """The front page of a site that everyone uses is nobody's own, and "live.laugh.love" in a bio is no address."""
    written = [
        each for each in _ADDRESS.findall(profile.bio[:_LONGEST_BIO].casefold()) if _USUAL_ENDING.search(each[0])
    ]
    listed = _ADDRESS.findall(" ".join(profile.websites).casefold())
    found = ((host, path.rstrip("/.,)")) for host, path in written + listed)
    return {host + path for host, path in found if path or host.split(".")[-2] not in _EVERYONES}
