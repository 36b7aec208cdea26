"""Runs the text model over a post of any length."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from primeter.analysis.text.heads import Scores
from primeter.analysis.text.vocabulary import Vocabulary
from primeter.analysis.text.words import Word, windows
from primeter.runtime.session import open_session

WEIGHTS = Path(__file__).with_name("tagger.onnx")


class Tagger:
    def __init__(self, vocabulary: Vocabulary, weights: Path) -> None:
        self.vocabulary = vocabulary
        self._session = open_session(weights)

    def score(self, words: Sequence[Word]) -> Scores:
        """Needs at least one word."""
        parts = []
        for window in windows(words):
            pieces = self.vocabulary.encode(words[window.read])
            inputs = {
                "vectors": self.vocabulary.vectors(pieces.ids),
                "shapes": np.array(pieces.shapes, np.int64),
                "starts": np.array(pieces.starts[window.keep], np.int64),
            }
            parts.append(self._session.run(Scores._fields, inputs))
        return Scores(*(parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))))
