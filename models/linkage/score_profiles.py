"""Scores profile linkage on a pool of true pairs, beside the thesis's method."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from models.linkage.baselines import Scores, Thesis, letter_cosines
from models.linkage.ranking import calibration_error, ranks
from primeter.domain.link import Profile
from primeter.linkage.odds import combined
from primeter.linkage.profile.crowd import Crowd
from primeter.linkage.profile.evidence import details
from primeter.linkage.profile.rank import likeness, reference_crowd

_COMPARISONS = 400_000  # in a larger pool, each profile meets only the candidates with the most letters in common
_UNSEEN = -10.0


def score_pool(pairs: Sequence[tuple[Profile, Profile]], thesis: Thesis) -> dict[str, Any]:
    queries, candidates = zip(*pairs, strict=True)
    letters = letter_cosines(
        *([f"{each.handle} {each.name}".strip() for each in side] for side in (queries, candidates))
    )
    everyone = [*queries, *candidates]
    names = Crowd(each.handle or each.name for each in everyone)
    ours = _nats(names, Crowd(f"{each.location} {each.bio}" for each in everyone), queries, candidates, letters)
    return {
        "pairs": len(pairs),
        "primeter": {**ranks(ours), "calibration_error": calibration_error(ours)},
        "primeter_with_shipped_crowd": ranks(_nats(reference_crowd(), reference_crowd(), queries, candidates, letters)),
        "thesis": ranks(thesis.scores(queries, candidates)),
        "letter_ngrams": ranks(letters),
    }


def _nats(
    names: Crowd, bios: Crowd, queries: Sequence[Profile], candidates: Sequence[Profile], letters: Scores
) -> Scores:
    nats = np.full(letters.shape, _UNSEEN)
    whole = any(each.name or each.bio for each in queries)
    for at, query in enumerate(queries):
        nearest = np.argsort(-letters[at], kind="stable")[: _COMPARISONS // len(queries) // (8 if whole else 1)]
        others = [candidates[other] for other in nearest]
        alike = likeness(names, query, others)
        nats[at, nearest] = alike[[bool(query.handle), bool(query.name)]].max(axis=0, initial=_UNSEEN)
        if whole:
            nats[at, nearest] += [math.log(combined(details(bios, query, other))) for other in others]
    return nats
