"""Runs one of chapter 7's experiments, draws it, and prints its figures as JSON."""

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from models.learning.datasets import cifar10, cifar100
from models.learning.fairness.attacks import ATTACKS
from models.learning.fairness.measures import Table
from models.learning.fairness.onion import onion
from models.learning.fairness.pictures import Pictures
from models.learning.fairness.plots import plot
from models.learning.fairness.recipes import FULL, SMALL
from models.learning.fairness.study import Study
from models.learning.fairness.sweeps import budgets, rates, techniques

_TRADE_OFF = ("accuracy", "auc", "bias", "combined")


class Experiment(NamedTuple):
    run: Callable[[Study, float | None], Table]
    title: str
    plotted: Sequence[str]


_EXPERIMENTS = {
    "techniques": Experiment(techniques, "Techniques added in turn", _TRADE_OFF),
    "attacks": Experiment(techniques, "Four attacks, techniques added in turn", ATTACKS),
    "skew": Experiment(budgets, "Privacy budgets on skewed data", _TRADE_OFF),
    "onion": Experiment(onion, "Samples removed", ("auc_rise", "next_layer_rise", *_TRADE_OFF)),
    "rates": Experiment(rates, "Learning rates, on the validation split", ("accuracy",)),
}


def main(command: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m models.learning.fairness", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with CIFAR, as README.md describes")
    parser.add_argument("--experiment", choices=_EXPERIMENTS, required=True)
    parser.add_argument("--cifar100", action="store_true")
    parser.add_argument("--full", action="store_true", help="WRN-16-4 on all the data; wants a GPU")
    parser.add_argument("--skew", type=float, help="such as 0.95: train on CIFAR-10S or CIFAR-100S")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--validation", action="store_true", help="score a tenth of the training set, not the test set")
    parser.add_argument("--out", type=Path, default=Path("checkpoints/fairness"), help="for plots and cached weights")
    arguments = parser.parse_args(command)
    if arguments.seeds < 2:
        parser.error("--seeds is at least 2: each seed's model is another's shadow")
    if arguments.skew is not None and not 0.5 <= arguments.skew <= 1:
        parser.error("--skew is a share from 0.5 to 1")
    scale, experiment = FULL if arguments.full else SMALL, _EXPERIMENTS[arguments.experiment]
    try:
        splits = (cifar100 if arguments.cifar100 else cifar10)(arguments.data)
    except OSError as error:
        parser.error(str(error))
    pool, held_out = (Pictures.prepared(split, scale.side) for split in splits)
    if validating := arguments.validation or experiment.run is rates:
        pool, held_out = pool[: -len(pool) // 10], pool[-len(pool) // 10 :]
    device = "cuda" if arguments.full and torch.cuda.is_available() else "cpu"
    study = Study(scale, pool, held_out, range(arguments.seeds), arguments.out / "weights", device)
    table = experiment.run(study, arguments.skew)
    data = f"CIFAR-{100 if arguments.cifar100 else 10}{f'S-{arguments.skew * 100:.0f}' if arguments.skew else ''}"
    setting = {
        "data": data,
        "scale": "full" if arguments.full else "small",
        "on": "validation" if validating else "test",
    }
    file = arguments.out / f"{'-'.join([arguments.experiment, *setting.values()]).lower()}.png"
    plot(table, experiment.plotted, f"{experiment.title} ({data}, {setting['scale']} scale)", file)
    print(json.dumps({**setting, "seeds": arguments.seeds, "plot": str(file), "results": table}))


if __name__ == "__main__":
    main()
