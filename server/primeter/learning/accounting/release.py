import math
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Release:
    """One noisy sum. Every field must be public: a constant, or a function of what was already released."""

    noise: float
    """In units of `clip`: the Gaussian's standard deviation, or the Laplace distribution's scale."""
    clip: float = 1.0
    """The most that one example adds: in L2 norm for Gaussian noise, in L1 norm for Laplace noise."""
    denominator: float = 1.0
    """What the sum is divided by. Never the number of examples at hand, which is private."""
    sampling: float = 1.0
    """Each example takes part with this chance, on a secret coin of its own. At 1 no amplification is claimed."""
    mechanism: Literal["gaussian", "laplace"] = "gaussian"

    def __post_init__(self) -> None:
        for name in ("noise", "clip", "denominator"):
            if not 0 < getattr(self, name) < math.inf:
                raise ValueError(f"A release's {name} must be finite and above 0, not {getattr(self, name)}.")
        if not 0 < self.sampling <= 1:
            raise ValueError(f"Sampling is a chance above 0 and at most 1, not {self.sampling}.")
        if self.mechanism not in ("gaussian", "laplace"):
            raise ValueError(f"The mechanism is 'gaussian' or 'laplace', not {self.mechanism!r}.")
