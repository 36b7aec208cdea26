"""The onion effect (Carlini et al. 2022; thesis figures 7.3 and 7.5): who is exposed once the most exposed are gone?"""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from models.learning.fairness.measures import Figures, Table, summary, utility, with_combined
from models.learning.fairness.recipes import Stage
from models.learning.fairness.study import Study
from models.learning.fairness.sweeps import PRIVACY
from primeter.learning.audit.membership import Scores, auc

LAYER = 0.2
Mask = NDArray[np.bool_]


class Crowd(NamedTuple):
    """Pairs of models, each pair splitting the samples between them. Arrays are by pair, then by sample."""

    inside: Scores
    """The true class's log-odds from the model that learned the sample."""
    outside: Scores
    utility: Figures

    def exposure(self) -> Scores:
        """How many standard deviations apart a sample's log-odds are with it and without it."""
        spread = np.sqrt((self.inside.var(0) + self.outside.var(0)) / 2)
        return np.asarray((self.inside - self.outside).mean(0) / spread)

    def attack(self, among: Mask) -> float:
        """The AUC of the likelihood-ratio attack with one variance for all. A pair's shadows are the other pairs."""
        inside, outside = self.inside[:, among], self.outside[:, among]
        high, low = ((each.sum(0) - each) / (len(each) - 1) for each in (inside, outside))
        return auc(*(((each - (high + low) / 2) * (high - low)).ravel() for each in (inside, outside))).value


def onion(study: Study, skew: float | None) -> Table:
    by_seed = [_peeled(study, skew, seed) for seed in study.seeds]
    return {
        series: {removed: summary([each[series][removed] for each in by_seed]) for removed in removals}
        for series, removals in by_seed[0].items()
    }


def _peeled(study: Study, skew: float | None, seed: int) -> dict[str, dict[str, Figures]]:
    rows = study.rows(seed, study.scale.onion_pictures)
    random, everyone = np.random.default_rng(seed), np.ones(len(rows), np.bool_)
    # Other models rank the samples than measure them, or luck in the ranking would pass for exposure. They are not
    # private: under DP there is too little signal to rank by.
    exposure = _crowd(study, study.scale.onion_stage(None), rows, everyone, skew, 2 * seed).exposure()
    layer = np.argsort(np.argsort(-exposure)) // round(LAYER * len(rows))
    keeping = {"none": everyone, "random": random.permutation(layer) > 0, "most exposed": layer > 0}
    figures: dict[str, dict[str, Figures]] = {}
    for series, epsilon in PRIVACY.items():
        stage = study.scale.onion_stage(epsilon)
        crowds = {removed: _crowd(study, stage, rows, kept, skew, 2 * seed + 1) for removed, kept in keeping.items()}
        figures[series] = {}
        for removed, kept in keeping.items():
            found = crowds[removed].utility | {"first_layer_before": crowds["none"].attack(layer == 0)}
            for name, among in {"auc": kept, "next_layer": kept & (layer == 1)}.items():
                found[name] = crowds[removed].attack(among)
                found[f"{name}_rise"] = found[name] - crowds["none"].attack(among)
            figures[series][removed] = with_combined(found)
    return figures


def _crowd(study: Study, stage: Stage, rows: torch.Tensor, kept: Mask, skew: float | None, seed: int) -> Crowd:
    """A seed gives the same halves and first weights whatever is kept, so that removals are compared like for like."""
    random, samples, pairs = np.random.default_rng([seed, 1]), study.pool[rows], study.scale.onion_pairs
    inputs, inside, outside, utilities = samples.skewed(skew), [], [], []
    for pair in range(pairs):
        first = random.permutation(len(rows)) % 2 == 0
        halves = [rows[torch.from_numpy(half & kept)] for half in (first, ~first)]
        models = [study.model(stage, half, skew, 2 * (seed * pairs + pair) + side) for side, half in enumerate(halves)]
        one, other = (_log_odds(study.logits(model, inputs), samples.labels) for model in models)
        inside.append(np.where(first, one, other))
        outside.append(np.where(first, other, one))
        utilities.append(utility(study, models[0], skew))
    means = {name: float(np.mean([each[name] for each in utilities])) for name in utilities[0]}
    return Crowd(np.array(inside), np.array(outside), means)


def _log_odds(logits: torch.Tensor, labels: torch.Tensor) -> Scores:
    rivals = logits.scatter(1, labels[:, None], -torch.inf).logsumexp(1)
    return (logits.gather(1, labels[:, None])[:, 0] - rivals).numpy()
