import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from primeter.learning.accounting import gaussian, renyi
from primeter.learning.accounting.release import Release

# Keeps costs that add up to exactly one budget from passing it by a rounding error.
HEADROOM = 1 + 1e-9


@dataclass(frozen=True)
class Budget:
    """What one sample may give away over its whole life. A cost is a share of it, and shares add up.

    Stopping each sample before its shares pass 1 gives (epsilon, delta), even when each release is chosen in the light
    of earlier ones and of the sample itself. Each kind of accounting has its own proof of that:

    - gaussian: Gaussian noise, no sampling. Adds mu squared (Koskela, Tobaben and Honkela 2023).
    - pure: Laplace noise, no sampling. Adds epsilon, and needs no delta (Rogers et al. 2016).
    - renyi: Gaussian noise, Poisson sampling. Adds divergences at one order fixed beforehand (Feldman and Zrnic 2021).
    """

    epsilon: float = 3.0
    delta: float = 1e-5
    accounting: Literal["gaussian", "pure", "renyi"] = "gaussian"
    order: float | None = None

    def __post_init__(self) -> None:
        if not (0 < self.epsilon <= 500 and 0 < self.delta < 1):
            raise ValueError("Give an epsilon above 0 and at most 500, and a delta between 0 and 1.")
        if self.accounting not in ("gaussian", "pure", "renyi"):
            raise ValueError(f"The accounting is 'gaussian', 'pure' or 'renyi', not {self.accounting!r}.")
        if (self.accounting == "renyi") != (self.order is not None) or self._limit <= 0:
            raise ValueError("Rényi accounting, and no other, needs an order that suits epsilon: use Budget.covering.")

    @classmethod
    def covering(cls, schedule: Iterable[tuple[Release, int]], delta: float = 1e-5) -> Self:
        """The smallest Rényi budget that pays for each release so many times."""
        planned = list(schedule)
        if any(release.mechanism != "gaussian" for release, _ in planned):
            raise ValueError("A Rényi budget covers Gaussian noise only. For Laplace noise use accounting='pure'.")

        def epsilon_at(order: float) -> float:
            total = sum(times * renyi.divergence(each.noise, each.sampling, order) for each, times in planned)
            return total * HEADROOM + renyi.conversion(order, delta)

        order = min(renyi.ORDERS, key=epsilon_at)
        return cls(epsilon_at(order), delta, "renyi", order)

    @classmethod
    def sampled(cls, epsilon: float, delta: float = 1e-5) -> Self:
        """A Rényi budget for a schedule not known beforehand, at the order that suits many noisy steps."""
        order = max(renyi.ORDERS, key=lambda order: (epsilon - renyi.conversion(order, delta)) / order)
        return cls(epsilon, delta, "renyi", order)

    def cost(self, release: Release) -> float:
        if (release.mechanism == "laplace") != (self.accounting == "pure"):
            raise ValueError("Laplace noise goes with Budget(accounting='pure'), and Gaussian noise with the others.")
        if self.order is not None:
            return renyi.divergence(release.noise, release.sampling, self.order) / self._limit
        if release.sampling < 1:
            raise ValueError("Only Rényi accounting credits sampling: use Budget.covering, or leave sampling at 1.")
        return 1 / (release.noise if self.accounting == "pure" else release.noise**2) / self._limit

    def release(self, share: float, clip: float = 1.0, denominator: float = 1.0) -> Release:
        """The least noisy release without sampling that costs this share."""
        if not 0 < share <= 1:
            raise ValueError(f"A share of the budget is above 0 and at most 1, not {share}.")
        if self.accounting == "pure":
            return Release(HEADROOM / (share * self._limit), clip, denominator, mechanism="laplace")
        return Release(HEADROOM * math.sqrt(self.cost(Release(noise=1.0)) / share), clip, denominator)

    def epsilon_at(self, share: float) -> float:
        """What a share amounts to. The guarantee itself is the whole budget, when spending depends on the data."""
        if share == 0:
            return 0.0
        if self.order is not None:
            return max(0.0, share * self._limit + renyi.conversion(self.order, self.delta))
        if self.accounting == "pure":
            return share * self._limit
        return gaussian.smallest_epsilon(math.sqrt(share * self._limit), self.delta)

    @property
    def _limit(self) -> float:
        if self.order is not None:
            return self.epsilon - renyi.conversion(self.order, self.delta)
        return self.epsilon if self.accounting == "pure" else gaussian.largest_mu(self.epsilon, self.delta) ** 2
