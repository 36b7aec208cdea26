"""What is measured on each model, and how seeds are summed up."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from scipy.stats import t as student
from torch import Tensor, nn

from models.learning.fairness.attacks import Answers, four_attacks
from models.learning.fairness.pictures import Pictures
from models.learning.fairness.recipes import Stage
from models.learning.fairness.study import Study
from primeter.learning.audit.bias import domain_bias
from primeter.learning.audit.combined import combined_score
from primeter.learning.audit.membership import Outputs

Figures = dict[str, float]


class Spread(TypedDict):
    mean: float
    sd: float
    margin: float
    """Half of Student's 95% interval for the mean."""


Summary = dict[str, Spread]
Table = dict[str, dict[str, Summary]]
"""By series, then by the place on a plot's axis, then by measure."""


def summary(seeds: Sequence[Figures]) -> Summary:
    def spread(values: list[float]) -> Spread:
        sd = float(np.std(values, ddof=1))
        margin = float(student.ppf(0.975, len(values) - 1) * sd / np.sqrt(len(values)))
        return Spread(mean=round(float(np.mean(values)), 4), sd=round(sd, 4), margin=round(margin, 4))

    return {name: spread([figures[name] for figures in seeds]) for name in seeds[0]}


def utility(study: Study, model: nn.Module, skew: float | None) -> Figures:
    """A model of skewed data is tested on the held-out pictures twice, all in colour and all in grey."""
    held_out = study.held_out
    colour = study.logits(model, held_out.colour).argmax(1)
    if skew is None:
        return {"accuracy": _share(colour == held_out.labels)}
    grey = study.logits(model, held_out.grey).argmax(1)
    in_colour, in_grey = _share(colour == held_out.labels), _share(grey == held_out.labels)
    bias = domain_bias(colour.numpy(), grey.numpy())
    return {"accuracy": (in_colour + in_grey) / 2, "colour": in_colour, "grey": in_grey, "bias": bias}


def with_combined(figures: Figures) -> Figures:
    if "bias" not in figures:
        return figures
    return figures | {"combined": combined_score(figures["accuracy"], figures["auc"], figures["bias"])}


def measured(study: Study, stage: Stage, skew: float | None) -> list[Figures]:
    """For each seed, whose shadow is the model of the seed before. `auc` is that of the strongest attack over all."""
    rows = [study.rows(seed, study.scale.pictures) for seed in study.seeds]
    models = [study.model(stage, own, skew, seed) for seed, own in zip(study.seeds, rows, strict=True)]

    def answers(place: int, parity: int) -> Answers:
        # Attacks learn on even pictures and are scored on odd ones. Non-members are skewed as members are.
        def outputs(pictures: Pictures) -> Outputs:
            probabilities = study.logits(models[place], pictures.skewed(skew)).softmax(1)
            return Outputs(probabilities.numpy(), pictures.labels.numpy())

        members = rows[place][rows[place] % 2 == parity]
        return Answers(outputs(study.pool[members]), outputs(study.held_out[parity::2]))

    attacks = [four_attacks(answers(place, 1), answers(place - 1, 0)) for place in range(len(models))]
    strongest = max(attacks[0], key=lambda name: sum(found[name] for found in attacks))
    return [
        with_combined(utility(study, model, skew) | found | {"auc": found[strongest]})
        for model, found in zip(models, attacks, strict=True)
    ]


def _share(flags: Tensor) -> float:
    return float(flags.double().mean())
