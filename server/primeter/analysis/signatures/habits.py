"""Habits of writing that people keep whatever the subject."""

import re
from collections.abc import Set

_SMALL_WORDS = """i the a and but so just really very actually though also because like well maybe of that which u im
    dont lol haha omg yeah gonna ok tbh"""
_WORDS = _SMALL_WORDS.split()
_MARKS = (
    *("!", "!!", "?", "??", "?!", "..", "…", ",", ";", ": ", " - ", "—", "(", '"', "“", "'", "’", "&", "*"),
    *(":)", ";)", ":D", "<3", "  ", "\n", " !", "#", " i "),
)
_SHAPES = tuple(map(re.compile, (r"\A[a-z]", r"\.\Z", r"[A-Z]{4}", r"[.!?] [a-z]", r"[,.][A-Za-z]{2}", "[☀-➿🌀-🫶]")))


def habits(text: str, words: Set[str]) -> int:
    """64 bits, of which the first is always set. `words` are the text's, in lower case."""
    shown = (*map(words.__contains__, _WORDS), *map(text.__contains__, _MARKS), *(s.search(text) for s in _SHAPES))
    return 1 + sum(2 << bit for bit, yes in enumerate(shown) if yes)
