"""The shadow-model attacks (Shokri et al. 2017). The two threshold attacks are the product's own."""

import warnings
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from primeter.learning.audit.membership import Outputs, Scores, auc, confidence_scores, threshold_attacks

ATTACKS = ("confidence", "entropy", "mlp", "forest")


class Answers(NamedTuple):
    """One model's outputs on pictures that it learned from, and on others."""

    members: Outputs
    others: Outputs


def four_attacks(target: Answers, shadow: Answers) -> dict[str, float]:
    """Each attack's AUC on the target. The shadow must have answered for other pictures than the target."""
    found = {name: each.value for name, each in threshold_attacks(*target).items()}
    members, others = map(_features, shadow)
    taught, membership = np.concatenate([members, others]), np.arange(len(members) + len(others)) < len(members)
    attackers = {
        "mlp": make_pipeline(
            StandardScaler(), MLPClassifier((32,), learning_rate_init=0.01, max_iter=20, random_state=0)
        ),
        "forest": RandomForestClassifier(30, min_samples_leaf=0.01, max_samples=0.5, random_state=0),
    }
    for name, attacker in attackers.items():
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            attacker.fit(taught, membership)
        found[name] = auc(*(attacker.predict_proba(_features(side))[:, 1] for side in target)).value
    return found


def _features(outputs: Outputs) -> Scores:
    """The true class's probability, the three highest and the lead over the highest, in logarithms; and the class."""
    probabilities = np.asarray(outputs.probabilities)
    chosen = np.column_stack([confidence_scores(outputs), np.sort(probabilities)[:, -3:]])
    logs = np.log(chosen.clip(min=1e-30))
    classes = np.eye(probabilities.shape[1])[np.asarray(outputs.labels)]
    return np.column_stack([logs, logs[:, 0] - logs[:, -1], classes])
