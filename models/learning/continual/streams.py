"""Permuted MNIST and split CIFAR-100 (thesis 6.5.1): 3 tasks to tune on, and 17 others to report."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn

from models.learning.continual import networks
from models.learning.continual.features import cifar100_features
from models.learning.continual.plan import Plan
from models.learning.datasets import Split, cifar100, mnist
from primeter.learning.agem import Examples

TASKS, TUNING_TASKS = 20, 3


@dataclass(frozen=True)
class Stream:
    name: str
    tasks: int
    train: Callable[[int], Examples]
    test: Callable[[int, int], Examples]
    """A task's first so many test examples. When tuning, they are training images that were held back."""
    size: int
    """Training examples in a task, which the benchmark's definition makes public."""
    classes: int
    shared: bool
    """Whether all tasks show the same images to the same outputs. An image is one sample, however it is permuted."""
    network: Callable[[], networks.Network]
    pixels: bool
    epsilon: float
    """The budget under which spent samples are replaced. It must cover the stream itself at noise 2."""
    plan: Plan

    def loss(self, outputs: Tensor, targets: Tensor) -> Tensor:
        return nn.functional.cross_entropy(self.head(outputs, targets), targets % self.classes, reduction="none")

    def right(self, outputs: Tensor, targets: Tensor) -> Tensor:
        return (self.head(outputs, targets).argmax(1) == targets % self.classes).float()

    def head(self, outputs: Tensor, targets: Tensor) -> Tensor:
        """Each example's own task's outputs: as in the thesis, the task is known."""
        return torch.unflatten(outputs, 1, (-1, self.classes))[torch.arange(len(targets)), targets // self.classes]


def permuted_mnist(data: Path, *, tuning: bool = False) -> Stream:
    train, test = (_examples(split, 10) for split in mnist(data))
    if tuning:
        train, test = train[:-5000], train[-5000:]
    numbers = _numbers(tuning)

    def permuted(examples: Examples, task: int) -> Examples:
        order = _shuffled(784, numbers[task]).expand(len(examples), -1)
        return replace(examples, inputs=examples.inputs.flatten(1).gather(1, order))

    return Stream(
        name="mnist",
        tasks=len(numbers),
        train=partial(permuted, train),
        test=lambda task, count: permuted(test[_shuffled(len(test), task)[:count]], task),
        size=len(train),
        classes=10,
        shared=True,
        network=networks.perceptron,
        pixels=True,
        epsilon=3.0,
        plan=Plan(steps=30, sampling=1 / 30, replay_sampling=0.07, keep=1.0, rate=0.4, rehearsal=1.0),
    )


def split_cifar(data: Path, *, tuning: bool = False, full: bool = False) -> Stream:
    splits = cifar100(data) if full else cifar100_features(data)
    train, test = (_examples(Split(each.images, _shuffled(100, 0)[each.labels]), 5) for each in splits)
    if tuning:
        train, test = train[train.keys % 5 > 0], train[train.keys % 5 == 0]
    test = test[_shuffled(len(test), 0)]
    numbers = _numbers(tuning)
    return Stream(
        name="cifar",
        tasks=len(numbers),
        train=lambda task: train[train.targets // 5 == numbers[task]],
        test=lambda task, count: test[(test.targets // 5 == numbers[task]).nonzero()[:count, 0]],
        size=len(train) // TASKS,
        classes=5,
        shared=False,
        network=networks.reduced_resnet if full else networks.small_head,
        pixels=full,
        epsilon=6.0,
        plan=Plan(steps=15, sampling=0.4, replay_sampling=0.15, keep=0.2, rate=0.5, rehearsal=1.0),
    )


def _numbers(tuning: bool) -> range:
    return range(TUNING_TASKS) if tuning else range(TUNING_TASKS, TASKS)


def _shuffled(count: int, seed: int) -> Tensor:
    return torch.randperm(count, generator=torch.Generator().manual_seed(seed))


def _examples(split: Split, classes: int) -> Examples:
    inputs = split.images if split.images.is_floating_point() else split.images / 255
    return Examples(torch.arange(len(inputs)), inputs, split.labels, split.labels % classes)
