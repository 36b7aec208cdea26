"""Differentially private A-GEM, for any torch module and any loss that gives one number for each example.

Whole batches, with a lifetime budget split between one fresh step and four replays:

    ledger = Ledger(Budget(accounting="pure"))  # Laplace noise; Budget() is Gaussian; or Ledger.load(stored)
    learner = Learner(model, loss, torch.optim.SGD(model.parameters(), lr=1), ledger, commit=store_ledger)
    fresh, replay = ledger.budget.release(0.8, clip=1, denominator=10), ledger.budget.release(0.05)
    learner.step(Examples(keys, inputs, targets), fresh, Replay(earlier_examples, replay, rehearsal=0.5))

Plain DP-SGD with Poisson sampling. Pass the whole training set each time, since the step draws its own sample:

    release = Release(noise=1.5, clip=1, denominator=2000, sampling=0.04)
    ledger = Ledger(Budget.covering([(release, 2250)]))  # ledger.budget.epsilon is 7.329
    techniques = Techniques(chunk=128, views=4, augment=crop_and_flip, averaging=0.99, sharpness=0.03)
    learner = Learner(model, loss, optimizer, ledger, techniques=techniques)
    for _ in range(2250):
        learner.step(training_set, release)  # then predict with learner.averaged

`Ledger.on_duty` says which learners take a task, `Memory` chooses and replaces what is replayed, `margins` tests who
may enter it, `Learner.measure` and `adapt_noise` set the noise, and `NoiseLayer` with `certified_radii` is PixelDP.

The guarantee: all weights ever released, by all learners of one ledger, are (epsilon, delta)-private as to whether one
sample was there or left its place empty. The caller must keep the rest public: when steps happen, each `Release`, the
model's shape and the set of classes. A sample's presence must not move another sample into a different step.
"""

from primeter.learning.accounting import Budget, Ledger, OverBudget, Release
from primeter.learning.agem.adaptive import adapt_noise
from primeter.learning.agem.examples import Examples
from primeter.learning.agem.learner import Learner, Replay
from primeter.learning.agem.memory import Memory
from primeter.learning.agem.pixeldp import NoiseLayer, certified_radii, expected_scores, margins, stretch
from primeter.learning.agem.techniques import Techniques

__all__ = [
    "Budget",
    "Examples",
    "Learner",
    "Ledger",
    "Memory",
    "NoiseLayer",
    "OverBudget",
    "Release",
    "Replay",
    "Techniques",
    "adapt_noise",
    "certified_radii",
    "expected_scores",
    "margins",
    "stretch",
]
