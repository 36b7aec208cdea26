"""The scores of all of an account's items at once, for sorting and filtering."""

from collections import defaultdict

from primeter.domain.score import Level
from primeter.linkage.exposure import Exposure
from primeter.meter import advice, visibility
from primeter.meter.combine import combine
from primeter.meter.score import Evidence


def item_scores(exposure: Exposure) -> dict[str, tuple[float, bool]]:
    """By key, the score of each item that has one, and whether it warns.

    Judging each would take seconds. An item's linkage is that of its weightiest fact, which the exposure knows
    already. Only for an item that nobody else can see does this come out a little below its verdict.
    """
    stated: defaultdict[str, list[tuple[Evidence, float]]] = defaultdict(list)
    alarming: set[str] = set()
    for pooled, leak in sorted(exposure.facts(), key=lambda pair: pair[0].best.finding.fact):
        evidence, linkage = exposure.evidence(pooled.best.finding.fact), leak / pooled.exposure
        for each in evidence:
            stated[each.item.key].append((each, linkage))
        if advice.always_warns(pooled.best.finding):
            alarming.update(each.item.key for each in evidence)
    scores = ((key, round(_score(facts), 1)) for key, facts in stated.items() if key not in exposure.inferences)
    return {key: (score, key in alarming or advice.level(score) is Level.HIGH) for key, score in scores}


def _score(facts: list[tuple[Evidence, float]]) -> float:
    if len(facts) == 1:
        return facts[0][0].alone * facts[0][1]
    weightiest, linkage = max(facts, key=lambda pair: pair[0].weight)
    return combine(each.weight for each, _ in facts) * visibility.scale(weightiest.reach) * linkage
