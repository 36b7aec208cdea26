"""A person's name within a display name, and within a text."""

import re
from functools import lru_cache

from primeter.linkage.profile.lexicon import MOST_LETTERS, lexicon, unaccented, words_of

_ASIDE = re.compile(r"\([^)]*\)|\[[^]]*\]|\b\w+/\w+(?:/\w+)?|(?:[|•·]|\s[-\u2013—]\s).*")
_TITLES = frozenset({"dr", "prof", "professor", "mr", "mrs", "ms", "mx", "miss", "sir", "rev", "the"})
_SUFFIXES = frozenset({"phd", "md", "mba", "msc", "bsc", "esq", "cpa", "rn", "mp", "obe", "jr", "sr", "ii", "iii"})
_BREAK = r"[\W_]{0,3}"


def name_words(display_name: str) -> list[str]:
    """Without titles, degrees, initials, pronouns and whatever follows a bar."""
    kept = _ASIDE.sub(" ", display_name[:MOST_LETTERS]).lower().replace("ph.d", "phd")
    words = words_of(kept if " " in display_name else display_name[:MOST_LETTERS])  # "AdaLind", but "Ada McLind"
    words = [word for word in words if word.isalpha() and (len(word) > 1 or not word.isascii())]
    return [word for word in words if word not in _TITLES and word not in _SUFFIXES]


def is_everyday(word: str) -> bool:
    """More often a word than a name."""
    tables = lexicon()
    return tables.words.get(word, 0.0) > tables.first_names.get(word, 0.0) + tables.surnames.get(word, 0.0)


def writes_name(text: str, display_name: str) -> bool:
    """The first and the last name together, in either order. "Will Brown" needs its capitals."""
    pattern, needs_capitals = _pattern(display_name)
    found = pattern.finditer(unaccented(text)) if pattern else ()
    return any(not needs_capitals or sum(map(str.isupper, each[0])) > 1 for each in found)


@lru_cache(64)
def _pattern(display_name: str) -> tuple[re.Pattern[str] | None, bool]:
    words = name_words(display_name)
    if len(words) < 2:  # Chinese, Japanese and Korean write a whole name, and the text around it, without spaces
        whole = words and len(words[0]) > 1 and words[0] >= "\u1100"
        return re.compile(words[0]) if whole else None, False
    first, *middle, last = words
    between = rf"{_BREAK}(?:(?:{'|'.join([*middle, '[a-z][. ]'])}){_BREAK}){{0,3}}"
    pattern = rf"(?<![a-z])(?:{first}{between}{last}|{last},? ?{first})(?![a-z])"
    return re.compile(pattern, re.IGNORECASE), any(map(is_everyday, words)) and set(words) <= lexicon().words.keys()
