from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from models.learning.fairness.measures import Table

_TITLES = {
    "accuracy": "Accuracy",
    "auc": "Membership AUC",
    "bias": "Bias",
    "combined": "Combined score",
    "confidence": "AUC, confidence threshold",
    "entropy": "AUC, entropy threshold",
    "mlp": "AUC, shadow, MLP",
    "forest": "AUC, shadow, random forest",
    "auc_rise": "Rise in AUC, all that are kept",
    "next_layer_rise": "Rise in AUC, next layer",
}


def plot(table: Table, measures: Sequence[str], title: str, file: Path) -> None:
    """A panel for each of these measures that the table has."""
    first = next(iter(table.values()))
    shown = [measure for measure in measures if all(measure in row for row in first.values())]
    figure = Figure((1.6 + 2.9 * len(shown), 3.2), layout="constrained")
    panels = figure.subplots(1, len(shown), sharey=True, squeeze=False)[0]
    for axes, measure in zip(panels, shown, strict=True):
        for number, (series, rows) in enumerate(table.items()):
            places = [place + (number - (len(table) - 1) / 2) / 10 for place in range(len(rows))]
            means, spreads = zip(*((row[measure]["mean"], row[measure]["sd"]) for row in rows.values()), strict=True)
            axes.errorbar(means, places, xerr=spreads, fmt="os^vDx"[number], markersize=4, capsize=2, label=series)
        axes.set_title(_TITLES[measure], fontsize=10)
        axes.locator_params("x", nbins=5)
        axes.grid(alpha=0.3)
    panels[0].set_yticks(range(len(first)), list(first))
    panels[0].invert_yaxis()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    figure.suptitle(f"{title}\nMean and standard deviation between seeds", fontsize=10)
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file, dpi=80)
