"""How likely a stranger is to have a given piece in their name or handle."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from primeter.linkage.profile.lexicon import MOST_LETTERS, lexicon, words_of

_PAIR = 2  # the two being compared may be in the crowd, so only further bearers make a piece common
_LONGEST_WORD = 24
_CUT = 1.5  # in nats; keeps a rare name from falling apart into short words
_UNLISTED, _SPELLING = 4.0, 0.8  # letter triples overrate how odd a real name is
_DIGIT, _YEAR = 2.0, 4.5
_FURTHER = 0.8  # parts go together, as a Spanish first name does with a Spanish surname
_REMEMBERED = 16_384


class Spelling(NamedTuple):
    letters: str
    cuts: tuple[int, ...]
    """Where its words start, and the end."""
    pairs: dict[str, list[int]]
    """Where each two letters occur."""


class Crowd:
    """The lexicon, adjusted to what these names or handles make common, such as a title or a country's code."""

    def __init__(self, names: Iterable[str]) -> None:
        split = [words_of(name) for name in names]
        self._size = max(len(split), 1)
        self._everyone = " ".join(map("".join, split))
        bearers = Counter(word for words in split for word in set(words))
        self._words = {word: (count - _PAIR) / self._size for word, count in bearers.items() if count > _PAIR}
        self.lexicon = lexicon()
        self.spelling = lru_cache(_REMEMBERED // 4)(self._spelling)
        self.nats = lru_cache(_REMEMBERED)(self._nats)
        self.roles = lru_cache(_REMEMBERED)(self._roles)

    def is_plain(self, name: str) -> bool:
        """Whether it is a mere personal name, or one or two everyday words, which many people would think of."""
        letters, cuts, _ = self.spelling(name)
        words = [letters[start:end] for start, end in pairwise(cuts)]
        if any(map(str.isdigit, words)):
            return False
        roles = [self.roles(word) for word in words if len(word) > 2]
        personal = any(first + last > 0.5 for first, last, _ in roles) and all(role[2] < 0.9 for role in roles)
        halves = ((letters[:cut], letters[cut:]) for cut in range(len(letters)))
        return personal or any(all(map(self.lexicon.share, filter(None, two))) for two in halves)

    def _spelling(self, name: str) -> Spelling:
        words = [word for run in words_of(name[:MOST_LETTERS]) for word, _ in self._split(run)]
        letters = "".join(words)
        pairs: dict[str, list[int]] = {}
        for start in range(len(letters) - 1):
            pairs.setdefault(letters[start : start + 2], []).append(start)
        return Spelling(letters, (0, *accumulate(map(len, words))), pairs)

    def _nats(self, piece: str) -> float:
        """Minus the logarithm of the chance."""
        parts = [nats for run in words_of(piece) for _, nats in self._split(run)] or [0.0]
        listed = _FURTHER * sum(parts) + (1 - _FURTHER) * max(parts)
        seen = max(0, self._everyone.count(piece) - _PAIR) / self._size
        return max(0.0, -math.log(math.exp(-listed) + seen))

    def _roles(self, word: str) -> tuple[float, float, float]:
        """How surely it is a first name, a surname, and an ordinary word or place. An unlisted word is none."""
        if len(word) < 3:
            return 0.0, 0.0, 1.0
        first, last = self.lexicon.first_names.get(word, 0.0), self.lexicon.surnames.get(word, 0.0)
        share = self.lexicon.share(word) + (0.0 if first or last else self._words.get(word, 0.0))
        return (first / share, last / share, 1 - (first + last) / share) if share else (0.0, 0.0, 0.0)

    def _split(self, run: str) -> list[tuple[str, float]]:
        """The likeliest words in a run of letters, each with its nats."""
        if not run.isascii():
            # The tables cannot tell a rare name from the commonest in another script, so each counts as common.
            return [(run, min(1.5 * len(run), 5.0))]
        if run.isdigit():
            return [(run, _YEAR if len(run) == 4 and run[:2] in ("19", "20") else _DIGIT * len(run))]
        best: list[tuple[float, list[tuple[str, float]]]] = [(0.0, []), *[(math.inf, [])] * len(run)]
        for start in range(len(run)):
            so_far, words = best[start]
            spelt = accumulate(self.lexicon.spelling_nats(run[start : start + _LONGEST_WORD]))
            for end, letters in enumerate(spelt, start + 1):
                word = run[start:end]
                share = self.lexicon.share(word) + self._words.get(word, 0.0)
                nats = -math.log(share + math.exp(-_UNLISTED - _SPELLING * letters))
                if so_far + nats + _CUT < best[end][0]:
                    best[end] = so_far + nats + _CUT, [*words, (word, nats)]
        return best[-1][1]
