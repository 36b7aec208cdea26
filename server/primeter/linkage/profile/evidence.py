"""The evidence in two profiles."""

import re
from collections.abc import Iterator

from primeter.domain.link import Clue, Evidence, Persona, Profile
from primeter.linkage import ratios
from primeter.linkage.content.methods import PICTURES
from primeter.linkage.odds import ratio_of
from primeter.linkage.profile.crowd import Crowd
from primeter.linkage.profile.lexicon import words_of
from primeter.linkage.profile.namesakes import beyond_name
from primeter.linkage.profile.rank import likeness
from primeter.linkage.profile.websites import ADDRESS, LONGEST_BIO, shared_ratio, websites

_RARE = 100_000
_EVERYDAY_NATS = 6.0  # a word commoner than this is in any bio
_BIO_TEMPER = 0.35  # the words of a bio come in phrases
_PLACE_IN_BIO = "Take the place out of this bio."


def naming(crowd: Crowd, first: Persona, second: Persona) -> Iterator[Evidence]:
    fields = {Clue.HANDLE: first.profile.handle, Clue.NAME: first.profile.name}
    for (clue, own), nats in zip(fields.items(), likeness(crowd, first.profile, [second.profile])[:, 0], strict=True):
        if nats:
            most = max(ratios.MOST_PLAIN_NAME, beyond_name(crowd, own, first, second))
            ratio = min(max(ratio_of(nats), ratios.UNRELATED_NAMES), most)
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
        ratio = min(ratio_of(nats), ratios.MOST_BIO)
        town = {*place, *words_of(second.location), *crowd.lexicon.places.keys() & words}
        if all(word in town or crowd.nats(word) <= _EVERYDAY_NATS for word in words):
            yield Evidence(Clue.LOCATION, ratio, "The two bios name the same place.", advice=_PLACE_IN_BIO)
        else:
            yield Evidence(Clue.BIO, ratio, "The two bios share uncommon words.")
    if ratio := shared_ratio(crowd, websites(first), websites(second), first, second):
        yield Evidence(Clue.WEBSITE, ratio, "Both profiles link to the same website.")
    if first.avatar and second.avatar and (same := PICTURES.compare(first.avatar, second.avatar)):
        borrowed = "" if same.ratio == ratios.OWN_PHOTO else ", but it looks like one that many people use"
        yield Evidence(Clue.AVATAR, same.ratio, f"Both accounts have the same profile picture{borrowed}.")


def _bio_words(profile: Profile) -> set[str]:
    return set(words_of(ADDRESS.sub(" ", re.sub(r"https?://", " ", profile.bio[:LONGEST_BIO].casefold()))))
