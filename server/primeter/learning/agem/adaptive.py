from dataclasses import replace

from primeter.learning.accounting import Release


def adapt_noise(release: Release, quality: float, target: float, bounds: tuple[float, float]) -> Release:
    """Less noise while the model falls short, and more once it is good enough (thesis 6.4.1).

    `quality` must come from `Learner.measure` or from public data. The ledger charges whatever noise results.
    """
    least, most = bounds
    if not 0 < least <= most:
        raise ValueError("Give the bounds as (least noise, most noise), both above 0.")
    return replace(release, noise=min(most, max(least, release.noise * (1.25 if quality >= target else 0.8))))
