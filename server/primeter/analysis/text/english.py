"""For the few things that have English words built in."""

import re

import pycld2

_OTHER_READ = frozenset({"es", "de", "fr", "no", "nn", "da"})


def is_english(text: str) -> bool:
    """Of a text in one of the languages that the model reads; too few words to tell count as English."""
    _, _, languages = pycld2.detect(" ".join(re.findall(r"[^\W\d_]+", text)), isPlainText=True, bestEffort=True)
    return languages[0][1] not in _OTHER_READ
