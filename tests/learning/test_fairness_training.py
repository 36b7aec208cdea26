from copy import deepcopy
from dataclasses import replace

import pytest
import torch
from torch import nn

from models.learning.datasets import Split
from models.learning.fairness.networks import Layers, StandardisedConv, small_network
from models.learning.fairness.pictures import Pictures, shifted_and_flipped
from models.learning.fairness.recipes import FULL, SMALL, STAGES
from models.learning.fairness.training import PlainLearner, train
from primeter.learning.agem import Budget, Examples, Learner, Ledger, Release, Techniques


def examples(count, side=16):
    torch.manual_seed(0)
    return Examples(torch.arange(count), torch.randn(count, 3, side, side), torch.arange(count) % 10)


def weights(model):
    return nn.utils.parameters_to_vector(model.parameters()).detach()


def test_without_clipping_or_noise_the_private_step_is_the_plain_one():
    """Autograd on one side and our own gradient of a standardised filter on the other."""
    data, start, release = examples(20), small_network(Layers(True, True), 10), Release(100, clip=1e3, denominator=20)
    techniques = Techniques(chunk=8, augment=shifted_and_flipped, views=2, sharpness=0.1)
    moves = []
    for kind in (Learner, PlainLearner):
        torch.manual_seed(1)
        model, loss = deepcopy(start), nn.CrossEntropyLoss(reduction="none")
        optimizer = torch.optim.SGD(model.parameters(), 0.1)
        learner = kind(model, loss, optimizer, Ledger(Budget()), techniques=techniques, unsafe_without_noise=True)
        for _ in range(2):
            learner.step(data, release)
        moves.append(weights(model) - weights(start))
    assert (moves[0] - moves[1]).norm() < 0.01 * moves[1].norm()


def test_a_standardised_filter_ignores_its_own_scale_and_offset():
    layer, inputs = StandardisedConv(3, 4, 3), examples(2).inputs
    before = layer(inputs)
    layer.weight.data.mul_(5).add_(1)
    assert torch.allclose(layer(inputs), before, atol=1e-5)


@pytest.mark.parametrize("epsilon", [1, 8])
def test_training_spends_the_stated_epsilon_and_leaves_no_sample_out(epsilon):
    recipe = replace(SMALL.stages(epsilon)[STAGES[-1]].recipe, epochs=1, batch=3)
    learner = train(SMALL, recipe, examples(30), 10, seed=0)
    assert type(learner) is Learner
    assert epsilon - 0.05 <= learner.ledger.budget.epsilon <= epsilon + 1e-6
    assert learner.ledger.spent(range(30)) == pytest.approx(1)


def test_the_full_scale_takes_a_private_step_with_every_technique():
    recipe = replace(FULL.stages(8)[STAGES[-1]].recipe, epochs=1, batch=2, views=2)
    trained = weights(train(FULL, recipe, examples(2, FULL.side), 100, seed=0).averaged)
    assert trained.isfinite().all()
    assert len(trained) == pytest.approx(2.77e6, rel=0.01)


def test_each_stage_adds_one_technique():
    found = [
        (recipe.batch > SMALL.batches[0], *recipe.layers, recipe.views > 1, averaged, recipe.sharpness > 0)
        for recipe, averaged in SMALL.stages(8).values()
    ]
    assert found == [(True,) * step + (False,) * (6 - step) for step in range(7)]


@pytest.mark.parametrize(("skew", "shares"), [(None, [0, 0]), (0.95, [0.05, 0.95]), (0.75, [0.25, 0.75])])
def test_skew_greys_odd_classes_mostly_and_even_ones_seldom(skew, shares):
    torch.manual_seed(0)
    pictures = Pictures.prepared(Split(torch.randint(256, (4000, 3, 2, 2)), torch.arange(4000) % 10), 2)
    grey = (pictures.skewed(skew).std(1).amax((1, 2)) < 1e-6).float()
    assert [float(grey[pictures.labels % 2 == odd].mean()) for odd in (0, 1)] == pytest.approx(shares, abs=0.03)


def test_each_picture_gets_its_own_shift_and_flip():
    torch.manual_seed(0)
    dots = torch.zeros(1000, 1, 16, 16)
    dots[:, :, 8, 5] = 1
    places = {(row, column) for _, _, row, column in shifted_and_flipped(dots).nonzero().tolist()}
    assert places == {(row, column) for row in range(6, 11) for column in range(3, 13)}
