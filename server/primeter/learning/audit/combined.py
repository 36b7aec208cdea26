from statistics import harmonic_mean


def combined_score(accuracy: float, auc: float, bias: float) -> float:
    """Accuracy, privacy and fairness as one figure from 0 to 1, which the weakest of them pulls down.

    The thesis calls such a score ABE and gives no formula: this harmonic mean is our own definition.
    """
    if not (0 <= accuracy <= 1 and 0 <= auc <= 1 and 0 <= bias <= 0.5):
        raise ValueError("Accuracy and AUC lie between 0 and 1, and bias between 0 and ½")
    return float(harmonic_mean([accuracy, 1 - 2 * abs(auc - 0.5), 1 - 2 * bias]))
