"""Runs the experiments on private continual learning, draws their plots, and prints their figures as JSON."""

import argparse
import json
from pathlib import Path

from models.learning.continual.experiments import VARIATIONS, Laboratory, headline
from models.learning.continual.plots import TITLES, plot
from models.learning.continual.streams import permuted_mnist, split_cifar

REPORTED = (*VARIATIONS, "epsilon")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.learning.continual", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of data sets, as README.md describes")
    parser.add_argument("--experiment", choices=("headline", *REPORTED, "all", "tuning"), default="headline")
    parser.add_argument("--stream", choices=TITLES, help="one of the two; both by default")
    parser.add_argument("--full", action="store_true", help="CIFAR from pixels, every test image and noise, five runs")
    parser.add_argument("--plots", type=Path, default=Path("checkpoints/continual"), help="the folder for the plots")
    arguments = parser.parse_args()
    data, full, tuning = arguments.data, arguments.full, arguments.experiment == "tuning"
    try:
        if arguments.experiment == "headline":
            print(json.dumps(headline(data)))
            return
        streams = [
            permuted_mnist(data, tuning=tuning) if name == "mnist" else split_cifar(data, tuning=tuning, full=full)
            for name in ([arguments.stream] if arguments.stream else TITLES)
        ]
    except FileNotFoundError as error:
        parser.error(str(error))
    laboratories = {stream.name: Laboratory(stream, full) for stream in streams}
    results = {}
    for name in REPORTED if arguments.experiment == "all" else [arguments.experiment]:
        results[name] = {stream: laboratory.experiment(name) for stream, laboratory in laboratories.items()}
        plot(name, results[name], arguments.plots / f"{name}.png")
    print(json.dumps(results))


if __name__ == "__main__":
    main()
