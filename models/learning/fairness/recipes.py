from dataclasses import dataclass, replace
from typing import NamedTuple

from models.learning.fairness.networks import Layers

EPSILON = 8.0
DELTA = 1e-5
STAGES = (
    "baseline",
    "large batches",
    "group norm",
    "weight standardisation",
    "augmentation multiplicity",
    "parameter averaging",
    "DP-SAT",
)


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a model's weights, but for its data and its seed."""

    epsilon: float | None
    epochs: float
    batch: int
    rate: float
    """With privacy, the rate at ε = 8. At another ε it shrinks as the noise grows."""
    layers: Layers
    views: int = 1
    sharpness: float = 0.0


class Stage(NamedTuple):
    recipe: Recipe
    averaged: bool = False
    """Every run keeps an average of its weights, so that this stage shares a run with the one before."""


class Schedule(NamedTuple):
    epochs: float
    rates: tuple[float, ...]
    """One for each of STAGES."""
    sharpness: float
    onion_rate: float


@dataclass(frozen=True)
class Scale:
    wide: bool
    side: int
    pictures: int
    batches: tuple[int, int]
    views: int
    averaging: float
    private: Schedule
    plain: Schedule
    onion_pictures: int
    onion_pairs: int

    def stages(self, epsilon: float | None) -> dict[str, Stage]:
        """Each has its own technique and all those before it."""
        schedule = self._schedule(epsilon)
        stages = {}
        for step, (name, rate) in enumerate(zip(STAGES, schedule.rates, strict=True)):
            has = STAGES[: step + 1]
            recipe = Recipe(
                epsilon,
                schedule.epochs,
                self.batches["large batches" in has],
                rate,
                Layers("group norm" in has, "weight standardisation" in has),
                self.views if "augmentation multiplicity" in has else 1,
                schedule.sharpness if "DP-SAT" in has else 0.0,
            )
            stages[name] = Stage(recipe, "parameter averaging" in has)
        return stages

    def onion_stage(self, epsilon: float | None) -> Stage:
        """The onion needs hundreds of models, so they do without augmentation."""
        recipe = self.stages(epsilon)["weight standardisation"].recipe
        batch = recipe.batch * self.onion_pictures // (2 * self.pictures)
        return Stage(replace(recipe, batch=batch, rate=self._schedule(epsilon).onion_rate))

    def _schedule(self, epsilon: float | None) -> Schedule:
        return self.plain if epsilon is None else self.private


SMALL = Scale(
    wide=False,
    side=16,
    pictures=5000,
    batches=(64, 500),
    views=4,
    averaging=0.95,
    private=Schedule(15, (0.45, 6.5, 6.5, 3, 3, 3, 3), sharpness=0.05, onion_rate=0.6),
    plain=Schedule(30, (0.02, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2), sharpness=0.05, onion_rate=0.02),
    onion_pictures=2000,
    onion_pairs=6,
)

# These rates are starting points and have not been tuned: run the `rates` experiment first.
FULL = Scale(
    wide=True,
    side=32,
    pictures=50_000,
    batches=(256, 4096),
    views=16,
    averaging=0.999,
    private=Schedule(200, (0.125, 2, 2, 2, 4, 4, 4), sharpness=0.02, onion_rate=1),
    plain=Schedule(200, (0.01, 0.02, 0.05, 0.1, 0.1, 0.1, 0.1), sharpness=0.05, onion_rate=0.1),
    onion_pictures=50_000,
    onion_pairs=8,
)
