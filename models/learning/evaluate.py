"""Scores the product's private learner on the held-out everyday photos: python -m models.learning.evaluate DATA"""

import argparse
import json
import sys
from pathlib import Path

import torch

from benchmarks.learning import timings
from models.learning.agreement import compared
from models.learning.changed_mind import analysed, changed_minds
from models.learning.continual.experiments import headline
from models.learning.datasets import MNIST
from models.learning.endurance import endure
from models.learning.guarantee import against_opacus, canary_bound
from models.learning.membership import attacked
from models.learning.naming import named_topics
from models.learning.people import ARRIVALS, album, person
from models.learning.trial import trial
from primeter.learning.personal.schedule import BUDGET

_PEOPLE, _CANARY_RUNS = 20, 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with everyday/, as models/photos/README.md describes")
    data = parser.parse_args().data
    torch.set_num_threads(1)
    with trial() as installation:
        print("Embedding the photos…", file=sys.stderr)
        photos = album(installation, data, held_out=True)
        print("Simulating people…", file=sys.stderr)
        groups = {name: [person(photos, name, seed) for seed in range(_PEOPLE)] for name in ARRIVALS}
        groups["typical_people"] = [person(photos, "spread", seed, typical=True) for seed in range(_PEOPLE)]
        by_group = {name: compared(installation, photos, people) for name, people in groups.items()}
        named = named_topics(installation, photos)
        print("Analysing photos, and reacting to warnings…", file=sys.stderr)
        changed = changed_minds(installation, analysed(installation, data))
    print("Checking the guarantee…", file=sys.stderr)
    agreement = by_group["spread"]["private_model"]
    result = {
        "agreement_50": agreement["50"],
        "agreement_200": agreement["200"],
        "epsilon": BUDGET.epsilon,
        "people": _PEOPLE,
        "photos": len(photos.photos),
        **by_group,
        "changed_mind": changed,
        "membership_auc": {name: attacked(photos, groups[name], name) for name in ("spread", "shuffled")},
        "named_topics_f1": named,
        "accountant": against_opacus(),
        "canary_epsilon": canary_bound(_CANARY_RUNS),
        "canary_epsilon_without_noise": canary_bound(_CANARY_RUNS, noiseless=True),
        "stream": endure(10_000, lives=40),
        "stream_without_witness": endure(200, lives=4, witnessed=False),
        "update": timings(),
    }
    if (data / MNIST).is_dir():
        print("Learning permuted MNIST…", file=sys.stderr)
        result["permuted_mnist"] = headline(data)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
