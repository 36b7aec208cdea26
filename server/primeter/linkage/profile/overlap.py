"""Takes two names or handles apart into what they share and what is left of each."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from rapidfuzz.distance import Indel, LCSseq

from primeter.linkage.profile.crowd import Crowd, Spelling

_LETTER = 2.0  # in nats: what one fitting letter of an abbreviation tells


class Overlap(NamedTuple):
    """Amounts are in nats of rarity. Of a `less` and `more` pair, each side has one."""

    words: float
    """Shared, and whole words on both sides."""
    beginnings: float
    """Shared, and a whole word on one side or the start of one on both."""
    fragments: float
    nicknames: float
    initials: float
    contractions: float
    rarest: float
    digits: float
    less_left: float
    more_left: float
    less_rare_left: float
    more_rare_left: float
    rival_first_names: float
    rival_surnames: float
    rival_digits: float
    less_covered: float
    more_covered: float
    similarity: float
    left_similarity: float
    rarest_is_first_name: float
    rarest_is_ordinary: float
    ordinary: float
    """Shared, and a word or place that is no one's name."""
    less_names_left: float
    more_names_left: float
    same_start: float

    @property
    def shared(self) -> float:
        return self.words + self.beginnings + self.fragments + self.nicknames + self.initials + self.contractions


class _Piece(NamedTuple):
    kind: int
    """0 to 2, for the first three amounts of an overlap."""
    in_a: slice
    in_b: slice


class _Side(NamedTuple):
    total: float
    rarest: float
    first_name: float
    surname: float
    names: float
    digits: bool


def overlap(crowd: Crowd, first: str, second: str) -> Overlap:
    """The same whichever comes first. Each needs a letter or digit."""
    a, b = map(crowd.spelling, sorted((first, second)))
    free_a, free_b = list(a.letters), list(b.letters)
    kinds, shared = [0.0, 0.0, 0.0], [(0.0, "")]
    for stretch in _stretches(a, b):
        pieces = [piece for piece in stretch if " " not in free_a[piece.in_a] and " " not in free_b[piece.in_b]]
        texts = [a.letters[piece.in_a] for piece in pieces]
        apart = sum(map(crowd.nats, texts))
        # Words that mostly come together, such as a slogan, tell no more than the whole does.
        scale = min(1.0, crowd.nats("".join(texts)) / apart) if apart else 0.0
        for piece, text in zip(pieces, texts, strict=True):
            kinds[piece.kind] += scale * crowd.nats(text)
            shared.append((scale * crowd.nats(text), text))
            free_a[piece.in_a] = free_b[piece.in_b] = " " * len(text)
    left_a, left_b = _left(a, free_a), _left(b, free_b)
    nicknames = _nicknames(crowd, left_a, left_b)
    short_a, short_b = _abbreviated(crowd, left_a, left_b), _abbreviated(crowd, left_b, left_a)
    one, other = _side(crowd, left_a), _side(crowd, left_b)
    covered = sorted(free.count(" ") / len(free) for free in (free_a, free_b))
    rarest, word = max(shared)
    return Overlap._make(
        [
            *kinds,
            nicknames,
            *map(max, short_a, short_b),
            rarest,
            sum(nats for nats, text in shared if text.isdigit()),
            *sorted((one.total, other.total)),
            *sorted((one.rarest, other.rarest)),
            min(one.first_name, other.first_name),
            min(one.surname, other.surname),
            one.digits and other.digits,
            *covered,
            Indel.normalized_similarity(a.letters, b.letters),
            Indel.normalized_similarity("".join(left_a), "".join(left_b)),
            *crowd.roles(word)[::2],
            sum(nats * crowd.roles(text)[2] for nats, text in shared),
            *sorted((one.names, other.names)),
            a.letters[0] == b.letters[0],
        ]
    )


def _stretches(a: Spelling, b: Spelling) -> list[list[_Piece]]:
    """Each run of letters that both have, in its pieces; the longest first."""
    x, y, runs = a.letters, b.letters, []
    for pair in a.pairs.keys() & b.pairs.keys():
        for i, j in product(a.pairs[pair], b.pairs[pair]):
            if not (i and j and x[i - 1] == y[j - 1]):
                length = 2
                while i + length < len(x) and x[i + length] == y[j + length : j + length + 1]:
                    length += 1
                if length > 2 or (i in a.cuts and j in b.cuts):
                    runs.append((-length, i, j))
    return [list(_pieces(a, b, i, j, -length)) for length, i, j in sorted(runs)]


def _pieces(a: Spelling, b: Spelling, at_a: int, at_b: int, length: int) -> Iterator[_Piece]:
    """Cuts a run where both have a break, and drops the letter or two by which it ran on by chance."""
    cuts_a, cuts_b = {cut - at_a for cut in a.cuts}, {cut - at_b for cut in b.cuts}
    both = cuts_a & cuts_b
    for start, end in pairwise([0, *sorted(cut for cut in both if 0 < cut < length), length]):
        whole = start in both and end in both
        begins = start in both or {start, end} <= cuts_a or {start, end} <= cuts_b
        if whole or end - start > 2:
            yield _Piece(2 - begins - whole, slice(at_a + start, at_a + end), slice(at_b + start, at_b + end))


def _left(spelling: Spelling, free: list[str]) -> list[str]:
    text = "".join(free)
    return [rest for start, end in pairwise(spelling.cuts) for rest in text[start:end].split()]


def _nicknames(crowd: Crowd, left_a: list[str], left_b: list[str]) -> float:
    """Takes the first such pair out of both lists."""
    for one, other in product(left_a, left_b):
        if crowd.lexicon.are_nicknames(one, other):
            left_a.remove(one)
            left_b.remove(other)
            return min(crowd.nats(one), crowd.nats(other))
    return 0.0


def _abbreviated(crowd: Crowd, short: list[str], long: list[str]) -> tuple[float, float]:
    """How much of `short` is the initials of words in `long`, and how much is one of them with letters left out."""
    firsts = "".join(word[0] for word in long)
    initials = contractions = 0.0
    for word in {*short, *map("".join, pairwise(short)), "".join(short)}:
        if 0 < len(word) <= 6 and word.isalpha() and word[0] in firsts:
            nats = min(_LETTER * len(word), crowd.nats(word) + _LETTER)
            if LCSseq.similarity(word, firsts) == len(word):
                initials = max(initials, nats)
            elif LCSseq.similarity(word, "".join(long[firsts.index(word[0]) :])) == len(word):
                contractions = max(contractions, nats)
    return initials, contractions


def _side(crowd: Crowd, left: list[str]) -> _Side:
    rows = [(0.0, 0.0, 0.0, 0.0), *((crowd.nats(word), *crowd.roles(word)) for word in left if not word.isdigit())]
    nats, first_names, surnames, _ = zip(*rows, strict=True)
    names = sum(row[0] * (1 - row[3]) for row in rows)
    return _Side(sum(nats), max(nats), max(first_names), max(surnames), names, any(map(str.isdigit, left)))
