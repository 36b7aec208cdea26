"""Adding up distinct facts."""

from collections.abc import Iterable

from primeter.meter.constants import FACT_DECAY, NEXT_FACT


def combine(weights: Iterable[float]) -> float:
    """At least the largest of weights from 0 to 1, at most 1, and never lowered by one more."""
    hidden = 1.0
    for rank, weight in enumerate(sorted(weights, reverse=True)):
        hidden *= 1 - weight * (NEXT_FACT / rank**FACT_DECAY if rank else 1)
    return 1 - hidden
