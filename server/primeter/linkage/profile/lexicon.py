"""How common names and words are. The tables are built by models/linkage/lexicon.py."""

import gzip
import json
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

TABLES = Path(__file__).with_name("lexicon.json.gz")
MOST_LETTERS = 100  # of a name or handle; the networks allow 50 to 75

_PLAIN = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
_PLAIN_CASED = {ord(chr(code).upper()): plain.title() for code, plain in _PLAIN.items()} | _PLAIN | {ord("ß"): "ss"}
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_RUN = re.compile(r"[a-z]+|[0-9]+|[^\W_a-z0-9]+")


def words_of(text: str) -> list[str]:
    """In lower case, without accents, and cut wherever the writer showed a break."""
    return _RUN.findall(_HUMP.sub(" ", _unmarked(text)).casefold().translate(_PLAIN))


def unaccented(text: str) -> str:
    """Spelt as `words_of` spells it, with the capitals kept."""
    return text if text.isascii() else _unmarked(text).translate(_PLAIN_CASED)


def _unmarked(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c)[0] != "M")


@dataclass(frozen=True)
class Lexicon:
    """The first four give the share of people who bear a name, or of running text that a word makes up."""

    first_names: dict[str, float]
    surnames: dict[str, float]
    words: dict[str, float]
    places: dict[str, float]
    nicknames: dict[str, list[str]]

    def share(self, word: str) -> float:
        return sum(table.get(word, 0.0) for table in (self.first_names, self.surnames, self.words, self.places))

    def are_nicknames(self, a: str, b: str) -> bool:
        return b in self.nicknames.get(a, ()) or a in self.nicknames.get(b, ())

    def spelling_nats(self, letters: str) -> list[float]:
        """How surprising each letter is after the two before it, in a word that no table has."""
        padded, counts = f"  {letters}", self._letters
        nats = []
        for end in range(3, len(padded) + 1):
            three = padded[end - 3 : end]
            after_one = (counts[three[1:]] + 1) / (counts[three[1]] + 26)
            nats.append(-math.log((counts[three] + 5 * after_one) / (counts[three[:2]] + 5)))
        return nats

    @cached_property
    def _letters(self) -> Counter[str]:
        text = "  ".join([*self.first_names, *self.surnames, *self.words][::4])
        return Counter(text[start : start + size] for size in (1, 2, 3) for start in range(len(text)))


@cache
def lexicon() -> Lexicon:
    return Lexicon(**json.loads(gzip.decompress(TABLES.read_bytes())))
