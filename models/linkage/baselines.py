"""The thesis's way to compare profiles (section 3.3.3), and a stronger plain one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from primeter.domain.link import Profile
from primeter.runtime.catalogue import TEXT

Scores = NDArray[np.float64]


class Thesis:
    """The mean cosine of the sentence embeddings of name, username and location, over the fields that both have."""

    def __init__(self) -> None:
        from sentence_transformers import SentenceTransformer

        self._encoder = SentenceTransformer(TEXT.repository, device="cpu")

    def scores(self, queries: Sequence[Profile], candidates: Sequence[Profile]) -> Scores:
        total, fields = np.zeros((2, len(queries), len(candidates)))
        for field in ("name", "handle", "location"):
            ours, theirs = ([getattr(profile, field) for profile in side] for side in (queries, candidates))
            if (both := np.outer([*map(bool, ours)], [*map(bool, theirs)])).any():
                a, b = (np.asarray(self._encoder.encode(texts, normalize_embeddings=True)) for texts in (ours, theirs))
                total += both * (a @ b.T)
                fields += both
        return np.asarray(total / np.maximum(fields, 1))


def letter_cosines(queries: Sequence[str], candidates: Sequence[str]) -> Scores:
    """Character n-grams weighed by inverse document frequency."""
    vectors = TfidfVectorizer(analyzer="char", ngram_range=(2, 4)).fit_transform([*queries, *candidates])
    return np.asarray((vectors[: len(queries)] @ vectors[len(queries) :].T).toarray())
