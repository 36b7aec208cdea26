"""The experiments that train one model for each setting and seed (thesis figures 7.1, 7.2 and 7.4)."""

from dataclasses import replace

from models.learning.fairness.measures import Figures, Table, measured, summary, utility
from models.learning.fairness.recipes import EPSILON, STAGES, Stage
from models.learning.fairness.study import Study

PRIVACY = {"without DP": None, "ε = 8": EPSILON}
_BUDGETS = {"ε = 1": 1.0, "ε = 2": 2.0, "ε = 4": 4.0, "ε = 8": EPSILON, "without DP": None}
_SKEWS = (0.95, 0.75)


def techniques(study: Study, skew: float | None) -> Table:
    """`gain` is the change in accuracy from the stage before, taken seed by seed."""
    table: Table = {}
    for series, epsilon in PRIVACY.items():
        table[series] = {}
        before: list[Figures] = []
        for name, stage in study.scale.stages(epsilon).items():
            seeds = measured(study, stage, skew)
            for now, earlier in zip(seeds, before, strict=False):
                now["gain"] = now["accuracy"] - earlier["accuracy"]
            table[series][name], before = summary(seeds), seeds
    return table


def budgets(study: Study, skew: float | None) -> Table:
    """With every technique."""
    return {
        f"{share:.0%} skew": {
            name: summary(measured(study, study.scale.stages(epsilon)[STAGES[-1]], share))
            for name, epsilon in _BUDGETS.items()
        }
        for share in ((skew,) if skew else _SKEWS)
    }


def rates(study: Study, skew: float | None) -> Table:
    """Each stage's accuracy at its learning rate, at half of it and at twice."""

    def scores(stage: Stage, factor: float) -> list[Figures]:
        tried = stage._replace(recipe=replace(stage.recipe, rate=stage.recipe.rate * factor))
        models = (study.model(tried, study.rows(seed, study.scale.pictures), skew, seed) for seed in study.seeds)
        return [utility(study, model, skew) for model in models]

    return {
        f"{series}, rate × {factor}": {
            name: summary(scores(stage, factor)) for name, stage in study.scale.stages(epsilon).items()
        }
        for series, epsilon in PRIVACY.items()
        for factor in (0.5, 1, 2)
    }
