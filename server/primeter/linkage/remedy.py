"""The fewest changes that break a link."""

from collections.abc import Sequence
from typing import NamedTuple

from primeter.domain.link import Change, Clue, Evidence, Remedy
from primeter.linkage.odds import BROKEN, families, probability, strongest_first

_ADVICE = {
    Clue.HANDLE: "Choose a handle that shares nothing with the other account's name or handle.",
    Clue.NAME: "Choose a display name that shares nothing with the other account's name or handle.",
    Clue.LOCATION: "Take the location off this profile.",
    Clue.BIO: "Write this bio anew, in other words.",
    Clue.WEBSITE: "Take the shared link off this profile.",
    Clue.POINTER: "Remove the mention of the other account, on whichever profile has it.",
    Clue.AVATAR: "Use a profile picture that you have posted nowhere else.",
    Clue.PHOTO: "Delete the pictures that are on both accounts from this one.",
    Clue.SCENE: "Delete the pictures of the same scenes from this account.",
    Clue.FACE: "Remove the pictures of the face that both accounts show from this one.",
    Clue.TEXT: "Delete the posts that are on both accounts from this one.",
    Clue.PARAPHRASE: "Delete the posts that retell the other account's from this one.",
    Clue.STYLE: "Hide this account's older posts, and change your habits of writing here.",
    Clue.TIME: "Hide the posts that you made on both accounts at once, and leave some hours between them in future.",
    Clue.PLACE: "Remove the place from the posts that put both accounts in one spot.",
    Clue.SERIAL: "Replace this account's photos with copies that have no metadata.",
    Clue.IDENTIFIER: "Remove the contact details and numbers that both accounts show from this one.",
    Clue.FACTS: "Remove the personal details that both accounts give from this one.",
}


class _Plan(NamedTuple):
    edits: int
    ratio: float
    removed: tuple[Evidence, ...]


def remedy(evidence: Sequence[Evidence]) -> Remedy:
    """A clue goes whole or not at all, since one photo left on both accounts ties them as ten do."""
    plans = [_Plan(0, 1.0, ())]
    for family in families(evidence):
        ratios = [*(each.ratio for each in family), 1.0]
        options = [
            _Plan(sum(each.edits for each in family[:count]), ratios[count], tuple(family[:count]))
            for count in range(sum(each.ratio > 1 for each in family) + 1)
        ]
        joined = (_Plan(a.edits + b.edits, a.ratio * b.ratio, a.removed + b.removed) for a in plans for b in options)
        ranked, plans = sorted(joined, key=lambda plan: plan[:2]), []
        for plan in ranked:  # a plan that asks more must achieve more
            if not plans or plan.ratio < plans[-1].ratio:
                plans.append(plan)
    best = next(plan for plan in plans if probability(plan.ratio) < BROKEN)
    changes = (
        Change(each.clue, _ADVICE[each.clue], tuple(key for key, _ in each.items))
        for each in strongest_first(best.removed)
    )
    return Remedy(tuple(changes), probability(best.ratio))
