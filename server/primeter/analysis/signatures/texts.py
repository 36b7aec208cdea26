"""Signs a text by its rarest words, its meaning and its writer's habits."""

import math
import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from primeter.analysis.signatures.habits import habits
from primeter.analysis.signatures.projection import signs
from primeter.analysis.text.vocabulary import Vocabulary, is_latin
from primeter.analysis.text.words import Shape, Word
from primeter.linkage.content.methods import ORDINARY
from primeter.linkage.content.signature import WORDING, WORDING_HEAD, WORDS
from primeter.linkage.profile.lexicon import lexicon

_LONGEST = 2000  # code points; a copy on a network that cuts posts short still has the start
_COMMON, _RAREST = 5.0, 8.0  # in nats: what any word costs, and the most that one can add
_REMEMBERED = 32_768
_FEWEST_WORDS = 3
# Each network rewrites links and handles in its own way, and quoted words are someone else's.
_NOT_OWN = re.compile(r'https?://\S+|www\.\S+|@\w+|["“«][^"”»]{20,}["”»]')
# Hashtags are rare words that are added for one network only, and a post cut short ends in half a word.
_PASSING = re.compile(r"#\w+|\b\w{1,30}…$")
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]{1,2}|[^\W_]{1,30}")  # Chinese and Japanese have no spaces
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s)$")
# Rare in running text, and yet posted by everyone.
_GREETINGS = """merry christmas xmas happy healthy prosperous wishing wishes birthday anniversary congratulations
    congrats blessed thankful grateful thanksgiving easter holidays condolences prayers eid mubarak
    diwali hanukkah feliz felices navidad próspero año nuevo cumpleaños felicidades fiestas joyeux
    noël bonne année anniversaire vœux frohe weihnachten frohes neues jahr geburtstag glückwunsch
    herzlichen jul godt nytt år gratulerer dagen"""
_STOCK = frozenset(_GREETINGS.split())


class _Term(NamedTuple):
    rarity: int
    """In tenths of a nat."""
    stem: int
    pieces: tuple[int, ...]


class TextSigner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._term = lru_cache(_REMEMBERED)(self._look_up)

    def sign(self, text: str) -> tuple[int, bytes]:
        """Its habits and its wording."""
        own = _NOT_OWN.sub("", text[:_LONGEST]).strip()
        words = set(_WORD.findall(_PASSING.sub("", own).casefold()))
        return (habits(own, words), self._wording(words - _STOCK, "://" in text)) if words else (0, b"")

    def _wording(self, words: set[str], linked: bool) -> bytes:
        by_stem = {term.stem: term for term in sorted(map(self._term, words)) if term.rarity}
        terms = sorted(by_stem.values(), reverse=True)
        rarest = terms[:WORDS]
        if len(terms) < _FEWEST_WORDS or sum(term.rarity for term in rarest) <= 10 * ORDINARY:
            return b""
        rarities, stems, _ = zip(*rarest, *[(0, 0, ())] * (WORDS - len(rarest)), strict=True)
        pieces = [piece for term in terms for piece in term.pieces]
        weights = np.array([min(term.rarity, 40) / len(term.pieces) for term in terms for _ in term.pieces], np.float32)
        meaning = np.einsum("p,pd->d", weights, self._vocabulary.vectors(pieces))
        return WORDING_HEAD.pack(*stems, *rarities, linked) + signs(meaning, WORDING["meaning"].itemsize)

    def _look_up(self, word: str) -> _Term:
        pieces = self._vocabulary.encode([Word(0, len(word), word, Shape.LOWER)]).ids[1:-1]
        if word.isascii() or is_latin(word):
            # The pieces of all languages are numbered from the commonest, so Zipf's law gives their frequency.
            nats = 1 + sum(math.log(piece + 1) for piece in pieces)
            nats = min(nats, -math.log(lexicon().words.get(word, 1e-9))) - _COMMON
        else:
            nats = min(len(word), 6) / 2 + 1
        if word.isdigit():
            nats = min(nats, len(word) - 1)
        return _Term(round(10 * min(max(nats, 0), _RAREST)), crc32(_ENDING.sub("", word).encode()) or 1, tuple(pieces))
