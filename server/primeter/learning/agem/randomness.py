"""Every draw that privacy rests on. None can be seeded, and none comes from torch's predictable generator."""

import math
import ssl

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor


def uniform(count: int) -> Tensor:
    """Strictly between 0 and 1, with 52 random bits."""
    return torch.from_numpy((_words(count) >> 11).astype(np.float64)).add_(0.5).mul_(2.0**-52)


def normal(count: int) -> Tensor:
    return uniform(count).mul_(2).sub_(1).erfinv_().mul_(math.sqrt(2))


def discrete_laplace(scale: int, count: int) -> Tensor:
    """Whole numbers with a chance proportional to exp(-|k| / scale), exactly: no floating point is involved."""
    draws = _geometric(scale, 2 * count)
    return torch.from_numpy(draws[:count] - draws[count:])


def _words(count: int) -> NDArray[np.int64]:
    """63 bits each, from OpenSSL's generator, which the system's secure source seeds."""
    return np.frombuffer(ssl.RAND_bytes(8 * count), np.int64) & (2**63 - 1)


def _below(bound: int, count: int) -> NDArray[np.int64]:
    words = _words(count)
    while (uneven := words >= (2**63 - 1) // bound * bound).any():
        words[uneven] = _words(int(uneven.sum()))
    return words % bound


def _exponential_coins(numerators: NDArray[np.int64], denominator: int) -> NDArray[np.bool_]:
    """True with chance exp(-numerator / denominator). Canonne, Kamath and Steinke 2020, algorithm 1."""
    heads, running, turn = np.zeros(len(numerators), np.bool_), np.arange(len(numerators)), 1
    while len(running):
        heads[running] = turn % 2 == 1
        running = running[_below(denominator * turn, len(running)) < numerators[running]]
        turn += 1
    return heads


def _geometric(scale: int, count: int) -> NDArray[np.int64]:
    """Canonne, Kamath and Steinke 2020, algorithm 2, before the sign."""
    draws = np.empty(0, np.int64)
    while len(draws) < count:
        proposed = _below(scale, 2 * count)
        draws = np.concatenate([draws, proposed[_exponential_coins(proposed, scale)]])[:count]
    running = np.arange(count)
    while len(running):
        running = running[_exponential_coins(np.ones_like(running), 1)]
        draws[running] += scale
    return draws
