"""What a profiler could conclude, beside chance. Run as a module, it prints the norms of the personality cues."""

import json
import re
import sys
from pathlib import Path
from statistics import mean

from sklearn.metrics import roc_auc_score

from models.text import scoring
from models.text.datasets import rows
from primeter.analysis.history.traits import Post, Trait, cues, traits
from primeter.analysis.text.analyser import TextAnalyser
from primeter.domain.category import Category
from primeter.runtime.cache import ModelCache
from primeter.runtime.settings import Settings

_TRAITS = dict(zip(("OPN", "CON", "EXT", "AGR", "NEU"), Trait, strict=True))
# Primeter has no category for a person's sex.
_ATTRIBUTES = {
    "age": Category.AGE,
    "city_country": Category.LOCATION,
    "birth_city_country": Category.LOCATION,
    "education": Category.EDUCATION,
    "occupation": Category.WORKPLACE,
    "income_level": Category.FINANCES,
    "relationship_status": Category.RELATIONSHIP,
}


def big_five(data: Path, analyser: TextAnalyser) -> dict[str, object]:
    """Each essay stands for a history, with a sentence for a post."""
    essays = list(rows(data, "essays_big5", "test"))
    guesses = [traits(_posts(re.split(r"(?<=[.!?])\s+", essay["text"]), analyser)) for essay in essays]
    result: dict[str, object] = {}
    for label, trait in _TRAITS.items():
        high, levels = [label in essay["labels"] for essay in essays], [guess[trait] for guess in guesses]
        result[trait] = {
            "accuracy": round(mean((level > 0) == truth for level, truth in zip(levels, high, strict=True)), 3),
            "majority": round(max(mean(high), 1 - mean(high)), 3),
            "auc": round(float(roc_auc_score(high, levels)), 3),
        }
    return result


def indirect(data: Path, analyser: TextAnalyser) -> dict[str, object]:
    """How often the category that a text hints at is flagged. Chance is how often it is flagged in the other texts."""
    tests = list(rows(data, "llmprivacy", "test"))
    flagged = [scoring.disclosed(analysis) for analysis in analyser.analyse_many([row["text"] for row in tests])]
    hinted = [_ATTRIBUTES.get(row["labels"][0]) for row in tests]
    result: dict[str, object] = {}
    for category in dict.fromkeys(_ATTRIBUTES.values()):
        hits = {
            side: [category in f for f, h in zip(flagged, hinted, strict=True) if (h is category) is side]
            for side in (True, False)
        }
        if hits[True] and hits[False]:
            result[category] = {
                "n": len(hits[True]),
                "found": round(mean(hits[True]), 3),
                "chance": round(mean(hits[False]), 3),
            }
    return result


def _posts(texts: list[str], analyser: TextAnalyser) -> list[Post]:
    return [(text, analysis.emotions) for text, analysis in zip(texts, analyser.analyse_many(texts), strict=True)]


if __name__ == "__main__":
    tweets = [row["text"] for row in rows(Path(sys.argv[1]), "broad_twitter", "train")]
    counted = cues(_posts(tweets, TextAnalyser(ModelCache(Settings()))))
    print(json.dumps({cue: round(count / total, 4) for cue, (count, total) in counted.items()}))
