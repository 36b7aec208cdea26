"""Draws one epoch's examples from each source, freshly rewritten."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from models.text.augment import Augmenter
from models.text.corpus import Corpus
from models.text.example import Example
from models.text.frames import Frames

LANGUAGES = ("en", "es", "de", "fr", "nb")
_JOINED = 0.15
_LONGEST_JOINED = 140


class Mixture:
    def __init__(self, data: Path, corpus: Corpus, chance: random.Random) -> None:
        self._corpus, self._chance = corpus, chance
        self._augment = Augmenter(data, chance)
        self._frames = {language: Frames(language, chance) for language in LANGUAGES}

    def draw(self, passes: Mapping[str, float], frames: int, languages: Sequence[str] = LANGUAGES) -> list[Example]:
        """Goes `passes` times through each named source, and adds `frames` English sentences and fewer of the rest."""
        drawn = []
        for source, share in passes.items():
            examples = [example for example in self._corpus.train[source] if example.language in languages]
            drawn += examples * int(share) + self._chance.sample(examples, int(len(examples) * (share % 1)))
        for language in languages:
            drawn += (self._frames[language].draw() for _ in range(frames if language == "en" else frames // 8))
        drawn = [self._augment(example) for example in drawn]
        short = {
            language: [one for one in drawn if one.language == language and _joinable(one)] for language in languages
        }
        mixed = (
            self._augment.joined(*self._chance.sample([one, self._chance.choice(short[one.language])], 2))
            if _joinable(one) and self._chance.random() < _JOINED
            else one
            for one in drawn
        )
        # A rewrite can chance upon a test sentence.
        return self._corpus.tested.without(mixed)


def _joinable(example: Example) -> bool:
    return example.spans is not None and example.entities is None and len(example.text) < _LONGEST_JOINED
