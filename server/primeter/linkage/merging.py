"""One clue can be found in several places, such as a name in the profile and in posts. It is told once."""

from collections.abc import Sequence
from dataclasses import replace

from primeter.domain.link import Clue, Evidence, Remedy
from primeter.linkage.odds import strongest_first
from primeter.linkage.remedy import remedy


def merged(found: Sequence[Evidence]) -> tuple[Evidence, ...]:
    """The strongest of each clue, with the items and edits of the others that speak for the link."""
    best: dict[Clue, Evidence] = {}
    for each in strongest_first(found):
        first = best.setdefault(each.clue, each)
        if each is not first and each.ratio > 1:
            best[each.clue] = replace(first, items=first.items + each.items, edits=first.edits + each.edits)
    return tuple(best.values())


def advised(found: Sequence[Evidence]) -> Remedy:
    """Its advice covers each place where a clue was found."""

    def advice(clue: Clue, usual: str) -> str:
        return " ".join(dict.fromkeys(each.advice or usual for each in found if each.clue is clue and each.ratio > 1))

    plan = remedy(merged(found))
    return replace(plan, changes=tuple(replace(it, advice=advice(it.clue, it.advice)) for it in plan.changes))
