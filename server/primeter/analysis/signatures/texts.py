"""Signs a text by its rarest words, its meaning and its writer's habits."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from primeter.analysis.signatures.habits import habits
from primeter.analysis.signatures.projection import signs
from primeter.analysis.signatures.scripts import guessed_nats, words_in
from primeter.analysis.signatures.stock import stockness
from primeter.analysis.text.vocabulary import Vocabulary, is_latin
from primeter.analysis.text.words import Shape, Word
from primeter.linkage.content.methods import ORDINARY
from primeter.linkage.content.signature import WORDING, WORDING_HEAD, WORDS
from primeter.linkage.profile.lexicon import lexicon

_LONGEST = 2000  # code points; a copy on a network that cuts posts short still has the start
_COMMON, _RAREST = 5.0, 8.0  # in nats: what any word costs, and the most that one can add
_OWN_LANGUAGE = 2.0  # in nats: a piece is that much commoner within its language than among all languages
_ENGLISH = 2e-5  # a word of another language is a smaller share of English posts than this
_STOCK = 0.75  # of its rarity is what a stock phrase loses
_FOLLOWING = 0.25  # of its rarity is what a word keeps that continues a name or a headline
_REMEMBERED = 32_768
_FEWEST_WORDS = 3
# Each network rewrites links and handles in its own way, and quoted or passed-on words are someone else's.
_NOT_OWN = re.compile(r'https?://\S+|www\.\S+|[RM]T @.*|@\w+|["“«][^"”»]{20,}["”»]')
# Hashtags are rare words that are added for one network only, and a post cut short ends in half a word.
_PASSING = re.compile(r"#\w+|\b\w{1,30}…$")
_CAPITALISED_RUN = re.compile(r"[A-Z][a-z]{1,30}((?: [A-Z][a-z]\w{0,30})+)")
# A text that names several people or things, and never its writer, reads as news.
_SELVES = """i im me my we us our yo mi mis nos nuestro nuestra ich mich mir mein meine meinem meiner wir uns unser
    unsere je j moi mon ma mes nous notre jeg meg min mitt mine vi oss vår"""
_FIRST_PERSON = frozenset(_SELVES.split())
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s)$")


class _Term(NamedTuple):
    rarity: int
    """In tenths of a nat."""
    stem: int
    native_rarity: int
    """The same, in a text that is not English."""
    english: bool
    pieces: tuple[int, ...]


class TextSigner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._term = lru_cache(_REMEMBERED)(self._look_up)

    def sign(self, text: str) -> tuple[int, bytes]:
        """Its habits and its wording."""
        own, words = _own(text)
        return (habits(own, words), self._wording(own, words, "://" in text)) if words else (0, b"")

    def meaning(self, text: str) -> NDArray[np.float32]:
        return self._meaning(self._terms(_own(text)[1]))

    def _wording(self, own: str, words: set[str], linked: bool) -> bytes:
        terms = self._terms(words)
        rarest = terms[:WORDS]
        english = 2 * sum(self._term(word).english for word in words) > len(words)
        runs = _CAPITALISED_RUN.findall(own)
        following = {self._term(word).stem for run in runs for word in run.casefold().split()}
        tenths = [
            (term.rarity if english else term.native_rarity) * (_FOLLOWING if term.stem in following else 1)
            for term in rarest
        ]
        if len(terms) < _FEWEST_WORDS or sum(tenths) <= 10 * ORDINARY:
            return b""
        meaning = self._meaning(terms)
        kept = 1 - _STOCK * stockness(own.casefold(), meaning)
        rarities, padding = [round(kept * each) for each in tenths], [0] * (WORDS - len(rarest))
        if sum(rarities) <= 10 * ORDINARY:
            return b""
        headline = linked or (len(runs) > 1 and words.isdisjoint(_FIRST_PERSON))
        head = WORDING_HEAD.pack(*(term.stem for term in rarest), *padding, *rarities, *padding, headline)
        return head + signs(meaning, WORDING["meaning"].itemsize)

    def _terms(self, words: Iterable[str]) -> list[_Term]:
        """The rarest first, in an order that the rest of the text does not change."""
        by_stem = {term.stem: term for term in sorted(map(self._term, words)) if term.rarity}
        return sorted(by_stem.values(), reverse=True)

    def _meaning(self, terms: Sequence[_Term]) -> NDArray[np.float32]:
        pieces = np.array([piece for term in terms for piece in term.pieces], np.int64)
        weights = np.array([min(term.rarity, 40) / len(term.pieces) for term in terms for _ in term.pieces], np.float32)
        total: NDArray[np.float32] = np.einsum("p,pd->d", weights, self._vocabulary.vectors(pieces))
        return total / (math.sqrt(total.dot(total)) or 1)

    def _look_up(self, word: str) -> _Term:
        stem, share = crc32(_ENDING.sub("", word).encode()) or 1, lexicon().words.get(word, 1e-9)
        if not (word.isascii() or is_latin(word)):
            rarity = _tenths(guessed_nats(word))
            return _Term(rarity, stem, rarity, False, ())
        pieces = self._vocabulary.encode([Word(0, len(word), word, Shape.LOWER)]).ids[1:-1]
        # The pieces of all languages are numbered from the commonest, so Zipf's law gives their frequency.
        nats = 1 + sum(math.log(piece + 1) for piece in pieces) - _COMMON
        most = min(-math.log(share) - _COMMON, len(word) - 1 if word.isdigit() else _RAREST)
        native = min(nats - _OWN_LANGUAGE * len(pieces), most)
        return _Term(_tenths(min(nats, most)), stem, _tenths(native), share > _ENGLISH, tuple(pieces))


def _own(text: str) -> tuple[str, set[str]]:
    """What the writer wrote, and its words."""
    own = _NOT_OWN.sub("", unicodedata.normalize("NFC", text[:_LONGEST])).strip()
    return own, set(words_in(_PASSING.sub("", own).casefold()))


def _tenths(nats: float) -> int:
    return round(10 * max(nats, 0))
