from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from models.learning.continual.attacks import ATTACKS
from models.learning.continual.experiments import Results

TITLES = {"mnist": "Permuted MNIST", "cifar": "Split CIFAR-100"}
CURVES = {
    "epsilon": ("epsilon_by_task", "ε of one sample, at δ = 1e-5"),
    "replacement": ("replaced_by_task", "Samples replaced so far"),
}


def plot(experiment: str, by_stream: dict[str, Results], file: Path) -> None:
    figure = Figure(figsize=(5.5 * len(by_stream), 4), dpi=80, layout="constrained")
    for column, (stream, results) in enumerate(by_stream.items(), 1):
        axes = figure.add_subplot(1, len(by_stream), column, title=TITLES[stream])
        if experiment == "robustness":
            _bars(axes, results)
        else:
            _curves(axes, results, *CURVES.get(experiment, ("accuracy_by_task", "Average accuracy")))
        axes.legend(fontsize=8)
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file)


def _curves(axes: Axes, results: Results, key: str, name: str) -> None:
    for label, result in results.items():
        values = result[key]
        assert isinstance(values, list)
        axes.plot(range(1, len(values) + 1), values, label=label)
    axes.set(xlabel="Tasks learned", ylabel=name)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)


def _bars(axes: Axes, results: Results) -> None:
    keys, width = ["accuracy", *ATTACKS, "weak PGD", "certified"], 0.8 / len(results)
    for place, (label, result) in enumerate(results.items()):
        positions = [group - 0.4 + (place + 0.5) * width for group in range(len(keys))]
        axes.bar(positions, [result[key] for key in keys], width, label=label)
    axes.set_xticks(range(len(keys)), ["clean", *keys[1:]], fontsize=8)
    axes.set(ylabel="Average accuracy after the last task", ylim=(0, 1.25), yticks=[0, 0.25, 0.5, 0.75, 1])
