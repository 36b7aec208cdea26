"""What each technique does for the product's learner, on the tuning photos: python -m models.learning.ablate DATA"""

import argparse
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import torch
from torch import nn

from models.learning.agreement import means, private_model, scored
from models.learning.people import album, person
from models.learning.trial import trial
from primeter.learning.agem import Learner, NoiseLayer, Replay
from primeter.learning.personal.schedule import Job, Schedule, Step
from primeter.learning.personal.training import CountingLearner, train
from primeter.learning.personal.worker import Train


def _per_class(job: Job) -> Step:
    with patch("primeter.learning.personal.training.Replay", partial(Replay, classes=(0, 1))):
        return train(job)


def _margin_memory(job: Job) -> Step:
    return train(job._replace(memory=[each for each in job.memory if job.expected[each.cell] == each.sign]))


def _pixel_dp(job: Job) -> Step:
    def noisy(layer: nn.Module, *rest: object) -> Learner:
        return CountingLearner(nn.Sequential(layer, NoiseLayer.against(0.1)), *rest)  # type: ignore[arg-type]

    return train(job, noisy)


_PRODUCT = Schedule()
_VARIANTS: Mapping[str, tuple[Train, Schedule]] = {
    "product": (train, _PRODUCT),
    "continuous_noise": (partial(train, kind=Learner), _PRODUCT),
    "no_memory": (train, replace(_PRODUCT, learning=1, settled=1, replay=0)),
    "fixed_noise": (train, replace(_PRODUCT, learning=_PRODUCT.settled)),
    "per_class_reference": (_per_class, _PRODUCT),
    "margin_memory": (_margin_memory, _PRODUCT),
    "pixel_dp": (_pixel_dp, _PRODUCT),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--people", type=int, default=30)
    arguments, result = parser.parse_args(), {}
    torch.set_num_threads(1)
    with trial() as installation:
        photos = album(installation, arguments.data, held_out=False)
    people = [person(photos, "shuffled", seed) for seed in range(arguments.people)]
    for name, variant in _VARIANTS.items():
        with trial(*variant) as installation:
            result[name] = means([scored(private_model(installation, photos, each), photos, each) for each in people])
    print(json.dumps(result))


if __name__ == "__main__":
    main()
