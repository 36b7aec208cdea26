from collections.abc import Callable
from dataclasses import dataclass

from torch import Tensor


@dataclass(frozen=True)
class Techniques:
    """Ways to train better or faster. None changes what a step costs in privacy."""

    chunk: int = 256
    """Examples in memory at once. A larger batch is accumulated, and gets its noise once."""
    ghost: bool = False
    """Clips without building each example's gradient. For Gaussian noise, where only linear layers are trained."""
    augment: Callable[[Tensor], Tensor] | None = None
    """Changes a batch of inputs at random, each row without regard to the others."""
    views: int = 1
    """Augmented copies of each example, whose gradients are averaged before clipping (De et al. 2022)."""
    averaging: float | None = None
    """The decay of a moving average of the weights (De et al. 2022)."""
    sharpness: float = 0.0
    """DP-SAT's radius: how far to climb the last noisy gradient before taking the next (Park et al. 2023)."""

    def __post_init__(self) -> None:
        if self.chunk < 1 or self.views < 1 or self.sharpness < 0 or not 0 <= (self.averaging or 0) < 1:
            raise ValueError("Give chunk and views of 1 or more, sharpness of 0 or more, and averaging under 1.")
        if self.views > 1 and (self.augment is None or self.ghost):
            raise ValueError("Several views need an augment function, and ghost=False.")
