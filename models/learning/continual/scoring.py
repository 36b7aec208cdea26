"""The measures of thesis 6.5.3."""

from collections.abc import Sequence
from statistics import fmean

import torch
from torch import Tensor

from models.learning.continual.attacks import ATTACKS, Attack
from models.learning.continual.networks import Network
from models.learning.continual.streams import Stream
from primeter.learning.agem import Examples, certified_radii, expected_scores, stretch

ATTACK_SIZE = 0.1
"""In the maximum norm for the attacks, as in the thesis; in the L2 norm for PixelDP, as in its paper."""
PREDICTION_DRAWS, ATTACK_DRAWS, CERTIFICATION_DRAWS = 8, 4, 300


def scores(stream: Stream, network: Network, examples: Examples, draws: int = PREDICTION_DRAWS) -> Tensor:
    def head(inputs: Tensor) -> Tensor:
        return stream.head(network(inputs), examples.targets)

    return expected_scores(head, examples.inputs, draws if network.noise.deviation else 1)


def accuracy(stream: Stream, network: Network, test: Examples) -> float:
    return float((scores(stream, network, test).argmax(1) == test.targets % stream.classes).float().mean())


def forgetting(history: Sequence[Sequence[float]]) -> float:
    """How far each earlier task has fallen from its best, on average (Chaudhry et al. 2018, equation 3).

    Row t has the accuracies on tasks 0 to t, after task t.
    """
    *earlier, last = history
    return fmean(max(row[task] for row in earlier[task:]) - last[task] for task in range(len(earlier)))


def robustness(stream: Stream, network: Network, test: Examples) -> dict[str, float]:
    draws = ATTACK_DRAWS if network.noise.deviation else 1

    def loss(inputs: Tensor) -> Tensor:
        # One draw would hide the slope behind the noise, and flatter the defence (Athalye et al. 2018).
        return torch.stack([stream.loss(network(inputs), test.targets) for _ in range(draws)]).mean(0)

    def under(attack: Attack, size: float) -> float:
        changed = attack(loss, test.inputs, size, stream.pixels)
        return accuracy(stream, network, Examples(test.keys, changed, test.targets))

    found = {name: under(attack, ATTACK_SIZE) for name, attack in ATTACKS.items()}
    found["attacked"] = fmean(found.values())
    # The thesis's size leaves almost nothing of MNIST, so a weaker attack tells the variants apart.
    found["weak PGD"] = under(ATTACKS["PGD"], ATTACK_SIZE / 5)
    expected, labels = scores(stream, network, test, CERTIFICATION_DRAWS), test.targets % stream.classes
    radii = certified_radii(expected, labels, CERTIFICATION_DRAWS, network.noise, stretch(network.first))
    return {**found, "certified": float((radii >= ATTACK_SIZE).float().mean())}
