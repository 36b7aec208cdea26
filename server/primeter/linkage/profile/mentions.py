"""Where a bio, post or draft gives another account's handle, real name or website."""

import re
from collections.abc import Iterator, Mapping

from primeter.domain.account import Account, Identity, Network
from primeter.domain.link import Clue, Evidence, Mention, Persona, Profile
from primeter.linkage import ratios
from primeter.linkage.odds import ratio_of
from primeter.linkage.profile.lexicon import unaccented, words_of
from primeter.linkage.profile.names import name_words, writes_name
from primeter.linkage.profile.naming import naming_nats
from primeter.linkage.profile.rank import reference_crowd
from primeter.linkage.profile.websites import LONGEST_BIO, addresses, shared_ratio, websites
from primeter.linkage.wording import listed

_HOSTS = {
    Network.X: r"(?:x|twitter)\.com/",
    Network.FACEBOOK: r"(?:facebook|fb)\.(?:com|me)/(?:profile\.php\?id=)?",
    Network.INSTAGRAM: r"instagram\.com/",
    Network.FLICKR: r"(?:flickr\.com|flic\.kr)/(?:photos/|people/)?",
}
_CALLED = {
    Network.X: r"(?:twitter|x(?=:)|(?<=on )x)",
    Network.FACEBOOK: r"(?:facebook|fb)",
    Network.INSTAGRAM: r"(?:instagram|insta|ig)",
    Network.FLICKR: r"flickr",
}
_INTRODUCED = r"\b(?:aka|a\.k\.a|main|alt|account|handle|username|formerly|follow|(?:find|follow|add) me)\b"
_FILLER = r"(?:\W{1,3}(?:is|as|at|on|me)\b){0,2}\W{1,4}"
_END = r"(?!\w|\.\w)"
_FROM_NAME_NATS = 10.0
_GIVES = {Clue.POINTER: "handle or address", Clue.NAME: "name", Clue.WEBSITE: "website"}
_LEAST_POINTER = 1000.0


class Sought:
    """One account, as another's texts may mention it."""

    def __init__(self, author: Persona, target: Persona) -> None:
        self._author, self._target = author.account, target.account
        self._profile = target.profile
        self._handle = (target.account.handle or target.profile.handle).casefold()
        self._own_handle = (author.account.handle or author.profile.handle).casefold()
        self._websites = websites(target.profile)
        words = name_words(target.profile.name)
        shown = _is_named(author.account) and words == name_words(author.profile.name)
        self._name = words if _is_named(target.account) and not shown else []
        needles = [self._handle, f"/{target.account.id}", f"={target.account.id}", *self._name[-1:]]
        self._needles = [unaccented(each).casefold() for each in needles if each]
        self._needles += [each.host for each in self._websites]

    def ratios_in(self, text: str) -> dict[Clue, float]:
        plain = unaccented(text).casefold()
        if not any(needle in plain for needle in self._needles):  # nearly every text ends here
            return {}
        found = {
            Clue.POINTER: self._pointer(text.casefold()),
            Clue.NAME: self._real_name(text),
            Clue.WEBSITE: self._website(text),
        }
        return {clue: ratio for clue, ratio in found.items() if ratio > 1}

    def _pointer(self, text: str) -> float:
        network, handle = self._target.network, re.escape(self._handle)
        names = "|".join(filter(None, (handle, re.escape(self._target.id.casefold()))))
        if re.search(rf"\b{_HOSTS[network]}@?(?:{names}){_END}", text):
            return ratios.POINTER
        if not handle:
            return 0.0
        called, at = _CALLED[network], rf"(?<![\w.])@{handle}{_END}"
        if re.search(rf"\b{called}(?: is)? ?(?:[:=] ?@?|[-/] ?@|@){handle}{_END}|{at} on {called}\b", text):
            return ratios.POINTER
        if self._handle == self._own_handle:
            return 0.0
        tagged = re.search(at, text)
        if tagged and network is self._author.network:
            return ratios.POINTER
        introduced = re.search(rf"(?:{_INTRODUCED}|\b{called}){_FILLER}{handle}{_END}", text)
        if tagged or introduced or (re.search(rf"(?<![\w.]){handle}{_END}", text) and self._is_no_word()):
            return self._by_rarity()
        return 0.0

    def _is_no_word(self) -> bool:
        """The lexicon is too small to tell "zorblax" from "harpsichord", but digits or the owner's name can."""
        if not self._handle.isalpha():
            return not self._handle.isdigit()
        from_name = naming_nats(reference_crowd(), self._handle, [self._profile.name])[0] >= _FROM_NAME_NATS
        return bool(from_name) and _is_named(self._target) and self._handle not in words_of(self._profile.name)

    def _by_rarity(self) -> float:
        crowd = reference_crowd()
        ratio = ratio_of(crowd.nats(crowd.spelling(self._handle).letters)) * ratios.MEANS_THAT_ACCOUNT
        most = ratios.MOST_PLAIN_NAME if crowd.is_plain(self._handle) else ratios.POINTER
        return min(ratio, most) if ratio >= _LEAST_POINTER else 0.0

    def _real_name(self, text: str) -> float:
        if not self._name or not writes_name(text, self._profile.name):
            return 0.0
        name = " ".join(self._name)
        return min(ratio_of(naming_nats(reference_crowd(), name, [name])[0]), ratios.MOST_PLAIN_NAME)

    def _website(self, text: str) -> float:
        ratio = shared_ratio(reference_crowd(), addresses(text), self._websites, self._profile)
        return ratio if ratio == ratios.OWN_WEBSITE else min(ratio, ratios.POSTED_WEBSITE)


def in_draft(text: str, author: Persona, other: Persona) -> Iterator[Evidence]:
    there = f"your {other.account.network.label} account"
    for clue, ratio in Sought(author, other).ratios_in(text).items():
        how = "names" if clue is Clue.POINTER else f"gives the {_GIVES[clue]} on"
        yield Evidence(clue, ratio, f"This post {how} {there}.")


def between(first: Persona, second: Persona) -> Iterator[Evidence]:
    """One piece of evidence for each clue, whichever side and however many posts give it."""
    profiles = _in_profile(first, second), _in_profile(second, first)
    posts = _in_posts(first, second), _in_posts(second, first)
    for clue, given in _GIVES.items():
        ours, theirs = (side[clue].items if clue in side else () for side in posts)
        places = {
            "this profile": clue in profiles[0],
            f"{_posts(len(ours))} on this account": len(ours),
            "the other profile": clue in profiles[1],
            f"{_posts(len(theirs))} on the other account": len(theirs),
        }
        if edits := sum(places.values()):
            ratio = max(side[clue].ratio for side in (*profiles, *posts) if clue in side)
            advice = f"Remove that {given} from {listed([place for place, count in places.items() if count])}."
            reason = f"One account gives the other's {given}."
            yield Evidence(clue, ratio, reason, tuple((key, "") for key in ours), edits, advice)


def _in_profile(author: Persona, target: Persona) -> Mapping[Clue, Mention]:
    """A website on both profiles is a clue of its own."""
    found = Sought(author, target).ratios_in(_shown_text(author.profile))
    return {clue: Mention(target.key, clue, ratio) for clue, ratio in found.items() if clue is not Clue.WEBSITE}


def _in_posts(author: Persona, target: Persona) -> Mapping[Clue, Mention]:
    return {each.clue: each for each in author.mentions if each.target == target.key}


def _shown_text(profile: Profile) -> str:
    return " ".join([profile.bio[:LONGEST_BIO], *profile.websites])


def _is_named(account: Account) -> bool:
    return account.identity is not Identity.PSEUDONYMOUS


def _posts(count: int) -> str:
    return f"{count:,} post{'s' * (count != 1)}"
