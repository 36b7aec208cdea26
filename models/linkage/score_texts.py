"""Scores the finding of cross-posted and retold texts, and the evidence of style."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from models.linkage.datasets import rows
from primeter.analysis.signatures.item import Signer
from primeter.domain.account import Network
from primeter.domain.item import Item, Kind
from primeter.linkage.content.index import ContentIndex
from primeter.linkage.content.matcher import Matcher
from primeter.linkage.content.methods import TEXTS
from primeter.linkage.content.signature import Signature
from primeter.linkage.content.style import style_nats
from primeter.linkage.odds import combined, probability

_PARAPHRASES = Path(__file__).with_name("paraphrases.tsv")
_WRITERS, _SENTENCES = 100, 40
_EDITS: dict[str, Callable[[str], str]] = {
    "tags_and_link_added": lambda text: f"{text} #photooftheday #weekendvibes https://example.com/p/1",
    "sentence_added": lambda text: f"{text} More pictures on my page soon.",
    "last_fifth_cut": lambda text: text[: len(text) * 4 // 5] + "…",
}


def score_texts(data: Path, split: str, signer: Signer) -> dict[str, Any]:
    def sign(text: str) -> Signature:
        return signer.sign(Item("", Kind.POST, text))

    posts = sorted(
        {row["text"] for name in ("goemotions", "tweebank_ner") for row in rows(data / name / f"{split}.jsonl")}
    )
    signed = {post: wording for post in posts if (wording := sign(post).wording)}
    retold = [line.split("\t") for line in _PARAPHRASES.read_text(encoding="utf-8").splitlines()]
    matcher = Matcher(TEXTS)
    for at, (post, wording) in enumerate(signed.items()):
        matcher.add(at % 2, post, wording)
    chance = [[post, match.key] for account, post, _, match in matcher.matches() if account]
    for post, _ in retold:
        matcher.add(0, post, sign(post).wording)

    def found(pairs: Sequence[Sequence[str]]) -> float:
        wordings = ((post, sign(copy).wording) for post, copy in pairs)
        hits = sum(
            any(m.key == post for m in matcher.find(2, wording).values()) for post, wording in wordings if wording
        )
        return round(hits / len(pairs), 4)

    return {
        "posts": len(posts),
        "distinctive": len(signed),
        "found": {name: found([(post, edit(post)) for post in signed]) for name, edit in _EDITS.items()},
        "paraphrases_found": found(retold),
        "matches_between_halves": len(chance),
        "probability_between_halves": _tied([sign(post) for post in posts], []),
        "with_two_texts_on_both": _tied([sign(post) for post in posts], [sign(post) for post, _ in retold[:2]]),
        "style_auc": _style([row["text"] for row in rows(data / "essays_big5" / f"{split}.jsonl")], sign),
    }


def _tied(posts: Sequence[Signature], shared: Sequence[Signature]) -> float:
    """The probability from content alone, for two accounts that each have half of `posts` and all of `shared`."""
    index, first, second = ContentIndex(), (Network.X, "1"), (Network.X, "2")
    for account, half in ((first, posts[::2]), (second, posts[1::2])):
        for at, signature in enumerate([*half, *shared]):
            index.put(account, str(at), signature)
    return round(probability(combined(index.evidence()[first, second])), 4)


def _style(essays: Sequence[str], sign: Callable[[str], Signature]) -> float:
    """The sentences of an essay's two halves stand in for one writer's posts on two accounts."""
    split = (re.split(r"(?<=[.!?]) +", essay) for essay in essays)
    writers = [[sign(sentence).habits for sentence in essay] for essay in split if len(essay) >= _SENTENCES][:_WRITERS]
    nats = [style_nats(a[: len(a) // 2], b[len(b) // 2 :]) for a in writers for b in writers]
    return round(float(roc_auc_score(np.eye(len(writers)).ravel(), nats)), 4)
