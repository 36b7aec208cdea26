"""How an account's score built up, going by the dates of the items that it still has."""

from collections.abc import Callable
from datetime import datetime
from statistics import median_low

from primeter.linkage.exposure import Exposure

_POINTS = 24


def build_up(exposure: Exposure, pause: Callable[[], None] = lambda: None) -> list[tuple[datetime, float]]:
    """The oldest first, without what has no date. It takes the exposure apart, so give it a copy."""
    dates = {
        each.item.key: each.item.created_at
        for pooled, _ in exposure.facts()
        for each in exposure.evidence(pooled.best.finding.fact)
    }
    for key, inference in exposure.inferences.items():
        times = [item.created_at for item in inference.items if item.created_at]
        dates[key] = median_low(times) if times else None
    dated = sorted((time, key) for key, time in dates.items() if time)
    for key in dates.keys() - {key for _, key in dated}:
        exposure.withdraw(key)
    if not dated:
        return []
    # Even in time, and denser at the start, where the first few posts do most of the rise.
    first, span = dated[0][0], dated[-1][0] - dated[0][0]
    cuts = {first + span * step / _POINTS for step in range(_POINTS + 1)}
    cuts |= {dated[2**power - 1][0] for power in range(len(dated).bit_length())}
    points: dict[datetime, float] = {}
    for cut in sorted(cuts if len(dated) > _POINTS else {time for time, _ in dated}, reverse=True):
        while dated[-1][0] > cut:
            exposure.withdraw(dated.pop()[1])
        if dated[-1][0] not in points:
            pause()
            points[dated[-1][0]] = exposure.score().leak
    return sorted(points.items())
