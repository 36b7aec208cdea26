from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Plan:
    """Everything about one run but its data."""

    steps: int
    """For each task."""
    sampling: float
    replay_sampling: float
    keep: float
    """The share of a task's candidates that the memory holds."""
    rate: float
    rehearsal: float
    noise: float = 4.0
    private: bool = True
    replay: bool = True
    epsilon: float | None = None
    """A budget to keep to, by replacing spent samples. Without one, the budget is whatever the run needs."""
    reserves: int = 0
    target: float | None = None
    """The accuracy at which the noise is raised, and under which it is lowered."""
    learners: int = 1
    start: Literal["cold", "early", "inherited"] = "cold"
    pixel_noise: bool = False
    per_class: bool = False
    by_margin: bool = False
    attacked: bool = False
    tested: int = 2000
    """Test images for each task, at most."""
