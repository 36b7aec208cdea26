"""Learns the direction in which greetings, condolences, thanks and wishes lie among the word vectors."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from models.text.datasets import invented
from primeter.analysis.signatures.stock import DIRECTION
from primeter.analysis.signatures.texts import TextSigner

_PHRASES = Path(__file__).with_name("stock_phrases.tsv")
_POSTS = 6000
_REPEATS = 4  # the other four languages have few sentences
_SUSPECT = 0.9


def phrases() -> list[list[str]]:
    """Each line has one occasion, in English, Spanish, German, French and Norwegian."""
    return [line.split("\t") for line in _PHRASES.read_text(encoding="utf-8").splitlines()]


def fit(signer: TextSigner, stock: Sequence[str], posts: Sequence[str]) -> None:
    """The text model's sentences give each language counterexamples, so that no language is itself taken for stock."""
    written = (example.text for example in invented() for _ in range(1 if example.language == "en" else _REPEATS))
    others = [*posts[:: len(posts) // _POSTS], *written]
    vectors = np.array([signer.meaning(text) for text in (*stock, *others)])
    labels = np.arange(len(vectors)) < len(stock)
    model = LogisticRegression(C=2, class_weight={True: 100, False: 1}, max_iter=300).fit(vectors, labels)
    kept = labels | (model.predict_proba(vectors)[:, 1] < _SUSPECT)  # real posts hold greetings too
    model.fit(vectors[kept], labels[kept])
    DIRECTION.write_text(json.dumps(np.append(model.coef_[0], model.intercept_).round(3).tolist()))
