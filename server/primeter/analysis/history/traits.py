"""The Big Five as a profiler estimates them: from how often someone uses certain words and shows certain emotions.

Nothing here is fitted to personality labels, since no such data may be trained on. The signs follow what word-count
studies commonly report, and each cue counts alike.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from primeter.domain.emotion import Emotion

Post = tuple[str, Sequence[Emotion]]


class Trait(StrEnum):
    OPENNESS = "openness"
    CONSCIENTIOUSNESS = "conscientiousness"
    EXTRAVERSION = "extraversion"
    AGREEABLENESS = "agreeableness"
    NEUROTICISM = "neuroticism"


_WORDS = {
    "self": "i me my mine myself im",
    "together": "we us our friend friends party together everyone people guys girls",
    "articles": "a an the",
    "negations": "no not never nothing don't can't won't isn't didn't dont cant",
    "swearing": "damn hell shit fuck fucking crap ass bitch wtf",
    "diligence": "work working done finished ready plan goal goals workout prepared",
    "ideas": "art music book books idea ideas poem universe world perhaps",
}
_CUE_OF = {word: cue for cue, words in _WORDS.items() for word in words.split()}
_EMOTIONS = {"joy": (Emotion.JOY,), "anger": (Emotion.ANGER, Emotion.DISGUST), "low": (Emotion.SADNESS, Emotion.FEAR)}
_LONG_WORD = 7
# The share of words, or for emotions of posts, in the Broad Twitter Corpus: `python -m models.text.attributes DATA`.
_NORMS = {
    "self": 0.029,
    "together": 0.0118,
    "articles": 0.0456,
    "negations": 0.0069,
    "swearing": 0.0021,
    "diligence": 0.0028,
    "ideas": 0.002,
    "long": 0.2043,
    "joy": 0.2209,
    "anger": 0.0298,
    "low": 0.0213,
}
_SIGNS = {
    Trait.OPENNESS: {"articles": 1, "long": 1, "ideas": 1, "self": -1},
    Trait.CONSCIENTIOUSNESS: {"diligence": 1, "negations": -1, "swearing": -1, "anger": -1},
    Trait.EXTRAVERSION: {"together": 1, "joy": 1, "negations": -1},
    Trait.AGREEABLENESS: {"joy": 1, "together": 1, "anger": -1, "swearing": -1},
    Trait.NEUROTICISM: {"self": 1, "low": 1, "anger": 1, "joy": -1},
}
_PRIOR = 5  # occurrences at the usual rate are added, so that a few words cannot swing a cue


def traits(posts: Sequence[Post]) -> dict[Trait, float]:
    """Each is the mean log ratio of its cues to their usual rates: above 0 is the high side."""
    ratios = {cue: (count + _PRIOR) / (_NORMS[cue] * total + _PRIOR) for cue, (count, total) in cues(posts).items()}
    return {
        trait: sum(sign * math.log(ratios[cue]) for cue, sign in signs.items()) / len(signs)
        for trait, signs in _SIGNS.items()
    }


def cues(posts: Sequence[Post]) -> dict[str, tuple[int, int]]:
    """Each cue's count, and that of the words or posts that it is a share of."""
    prose = re.sub(r"https?://\S+|[@#]\w+", " ", " ".join(text for text, _ in posts)).casefold().replace("’", "'")
    words = Counter(re.findall(r"[^\W\d_]+(?:'t)?", prose))
    counts = Counter[str]()
    for word, count in words.items():
        counts[_CUE_OF.get(word, "")] += count
        counts["long"] += count * (len(word) >= _LONG_WORD)
    felt = {cue: sum(any(each in shown for each in group) for _, shown in posts) for cue, group in _EMOTIONS.items()}
    return {cue: (counts[cue], words.total()) for cue in (*_WORDS, "long")} | {
        cue: (n, len(posts)) for cue, n in felt.items()
    }
