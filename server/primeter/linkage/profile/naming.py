"""How much likelier two names or handles are to be one person's than two strangers'."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from primeter.linkage.profile.crowd import Crowd
from primeter.linkage.profile.overlap import Overlap, overlap

WEIGHTS = Path(__file__).with_name("naming.json")

Floats = NDArray[np.float64]


def naming_nats(crowd: Crowd, name: str, others: Sequence[str]) -> Floats:
    """The log likelihood ratio against each of `others`; 0 where either has no letter or digit.

    It is the rarity of what the two share, less a learnt doubt that is never negative. So no training set, in which
    equal names always belong together, can make a common name prove more than its rarity allows.
    """
    nats = np.zeros(len(others))
    known = [at for at, other in enumerate(others) if crowd.spelling(other).letters]
    if known and crowd.spelling(name).letters:
        overlaps = [overlap(crowd, name, others[at]) for at in known]
        hidden, hidden_bias, out, out_bias = _weights()
        doubt = np.logaddexp(0, np.maximum(0, features(overlaps) @ hidden + hidden_bias) @ out + out_bias)
        nats[known] = np.array([each.shared for each in overlaps]) - doubt
    return nats


def features(overlaps: Sequence[Overlap]) -> Floats:
    """A very long name is no different from a long one, and the network never saw any."""
    return np.array(overlaps, np.float64).clip(max=40)


@cache
def _weights() -> list[Floats]:
    return [np.array(layer) for layer in json.loads(WEIGHTS.read_text())]
