"""Decides what is trained on and what is kept aside to choose by. No test sentence gets into either."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from models.text.datasets import example_of, invented, public, rows
from models.text.example import Example, Span
from primeter.domain.category import Category

_TWEETS = ("wnut17", "tweebank_ner", "broad_twitter")
_POSTS = ("goemotions", "offmychest", "happydb")
# The product is tested on these, so they must be new to the model.
_SCORE_TABLE = (
    "What a sunset",
    "Bipolar disorder research is underfunded",
    "I was diagnosed with bipolar disorder",
    "Emma, 6, starts at Oakfield Primary on Monday",
)


class Tested:
    """Finds rows that hold a test sentence or are part of one, comparing letters and digits only."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._sentences = [_bare(sentence) for sentence in sentences]
        self._joined = " ".join(self._sentences)

    def without(self, examples: Iterable[Example]) -> list[Example]:
        return [example for example in examples if not self._overlaps(_bare(example.text))]

    def _overlaps(self, text: str) -> bool:
        return any(sentence in text for sentence in self._sentences) or (len(text) > 15 and text in self._joined)


@dataclass(frozen=True, slots=True)
class Corpus:
    train: dict[str, list[Example]]
    dev: dict[str, list[Example]]
    tested: Tested


def load(data: Path) -> Corpus:
    tested = Tested([*(row["text"] for row in rows(data, "self_vs_mention", "test")), *_SCORE_TABLE])
    real = tested.without(example for name in (*_TWEETS, *_POSTS) for example in public(data, name, "train"))
    written = tested.without(invented())
    labelled = [example for example in real if example.spans is not None]
    rest = [example for example in real if example.spans is None]
    train = {
        "invented": [example for example in written if not _aside(example, 5)],
        "labelled": [example for example in labelled if not _aside(example, 12)],
        "entities": [example for example in rest if example.entities is not None],
        "emotions": [example for example in rest if example.emotions is not None],
        "unlabelled": [example for example in rest if example.entities is None and example.emotions is None],
        "templates": list(_templates(data)),
    }
    dev = {
        "invented": [example for example in written if _aside(example, 5)],
        "labelled": [example for example in labelled if _aside(example, 12)],
        "tweebank": public(data, "tweebank_ner", "dev"),
        "broad_twitter": public(data, "broad_twitter", "dev"),
        "emotions": tested.without(public(data, "goemotions", "dev")),
    }
    return Corpus(train, dev, tested)


def _templates(data: Path) -> Iterable[Example]:
    for row in rows(data, "presidio_synth", "test"):
        if row["template"] % 2 == 0:
            streets = [Span(s["start"], s["end"], Category.ADDRESS) for s in row["spans"] if "STREET" in s["label"]]
            yield replace(example_of("presidio_synth", row), spans=tuple(streets) or None)


def _aside(example: Example, percent: int) -> bool:
    return zlib.crc32(_bare(example.text).encode()) % 100 < percent


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())
