"""Rényi differential privacy, for Gaussian releases on a Poisson sample."""

import math
from functools import lru_cache

# Opacus's orders, then higher ones, which an epsilon well under 1 needs.
ORDERS = (*(1 + tenth / 10 for tenth in range(1, 100)), *range(12, 64), 64, 80, 96, 128, 192, 256)


@lru_cache(maxsize=4096)
def divergence(noise: float, sampling: float, order: float) -> float:
    """Mironov, Talwar and Zhang 2019, section 3.3."""
    # Importing any part of Opacus imports torch, which a process that only reads a ledger must not.
    from opacus.accountants.analysis.rdp import compute_rdp

    return float(compute_rdp(q=sampling, noise_multiplier=noise, steps=1, orders=float(order)))


def conversion(order: float, delta: float) -> float:
    """What is added to a divergence to give epsilon. Balle et al. 2020, theorem 21."""
    return math.log((order - 1) / order) - (math.log(delta) + math.log(order)) / (order - 1)
