"""One ratio for all matches of a kind, allowing for those that two busy accounts have by chance."""

import math
from collections.abc import Sequence

from primeter.domain.link import Clue
from primeter.linkage import ratios
from primeter.linkage.odds import ratio_of

_WEAK = 1000.0  # matches below this are of things that go around, and any number of them stays below it
# In accounts with more posts each than this, the best chance match grows in step with their size.
_QUIET = {Clue.TEXT: 20, Clue.PARAPHRASE: 4}
_PAIRS_FOR_A_HEADLINE = 2e6  # unrelated accounts share a headline or an app's words once in so many pairs of posts
_PERSONAL = 1.5  # chance seldom gives one personal text and hardly ever two, so the second makes up for the discount


def pooled_ratio(clue: Clue, matches: Sequence[float], pairs: int) -> float:
    """`matches` are the ratios of distinct matches, the highest first, among so many `pairs` of items."""
    best, *others = matches
    chance, further = _chance(clue, pairs), 0.0
    if clue is Clue.TEXT:
        personal = [ratio for ratio in others if ratio > ratios.MOST_LINKED_TEXT]
        further = _PERSONAL * sum(math.log(ratio / ratios.MOST_LINKED_TEXT) for ratio in personal)
    if clue in _QUIET:
        others = others[int(pairs / _PAIRS_FOR_A_HEADLINE) :]
    least = max(chance, best / _WEAK)
    further += ratios.FURTHER_MATCH * sum(math.log(ratio / chance) for ratio in others if ratio >= least)
    most = ratios.MOST[clue] if best >= _WEAK or clue is Clue.PARAPHRASE else min(_WEAK, ratios.MOST[clue])
    return min(best / chance * ratio_of(further), most)


def _chance(clue: Clue, pairs: int) -> float:
    if clue in _QUIET:
        return max(1.0, math.sqrt(pairs) / _QUIET[clue])
    return 1 + pairs / ratios.CHANCE_PAIRS if clue is Clue.SCENE else 1.0
