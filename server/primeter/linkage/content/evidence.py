"""Weighs what the items of two accounts share, and puts it into words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from primeter.domain.account import Network
from primeter.domain.link import Clue, Evidence
from primeter.linkage import ratios
from primeter.linkage.content.matcher import Match
from primeter.linkage.content.pooling import pooled_ratio
from primeter.linkage.content.signature import Visit
from primeter.linkage.content.style import marked_habits, style_nats
from primeter.linkage.content.timing import timing_nats
from primeter.linkage.odds import ratio_of

Matched = tuple[str, Match]
"""An item's key, and its match in the other account."""
Visitors = Mapping[Visit, set[str]]

_BUSY = 20  # items; with fewer, sharing nothing says nothing
_NOTABLE = 2.0  # a ratio nearer to 1 is not worth a sentence
_NOTED = 10.0  # a large account has a weaker likeness to the words of many a draft
_MARKED_HABIT = 1.8  # two strangers who write as most people do are alike too, so only odd habits count
_SHARED = {
    Clue.PHOTO: "The same picture is on both accounts",
    Clue.SCENE: "Both accounts show what looks like the same scene",
    Clue.TEXT: "The same text, or nearly, is on both accounts",
    Clue.PARAPHRASE: "Both accounts tell the same thing in other words",
    Clue.PLACE: "Both accounts were in the same place on the same day",
}
_DRAFTED = {
    Clue.PHOTO: "This photo is also on your {} account.",
    Clue.SCENE: "A photo on your {} account looks like the same scene.",
    Clue.TEXT: "This text, or nearly, is also on your {} account.",
    Clue.PARAPHRASE: "A post on your {} account tells the same thing in other words.",
    Clue.PLACE: "Your {} account shows you in the same place on the same day.",
}


class Activity(NamedTuple):
    items: int
    times: Sequence[int]
    habits: Sequence[int]
    visitors: Visitors


def between(first: Activity, second: Activity, matched: Sequence[Matched]) -> list[Evidence]:
    found, pairs = [], first.items * second.items
    for clue, ratio, items in (*_pooled(matched, pairs), *_places(first.visitors, second.visitors)):
        posts = f" ({len(items):,} posts)" if len(items) > 1 else ""
        found.append(Evidence(clue, ratio, f"{_SHARED[clue]}{posts}.", items, len(items)))
    if not found and min(first.items, second.items) >= _BUSY:
        found.append(Evidence(Clue.DISTINCT, ratios.DISTINCT, "The two accounts post different things."))
    # Counted from one side whichever comes first, so that both ways round agree.
    nats, count = timing_nats(*sorted((first.times, second.times), key=lambda times: (len(times), sum(times))))
    if ratio_of(nats) >= _NOTABLE:
        reason = f"Both accounts posted within two minutes of each other on {count:,} occasions."
        found.append(Evidence(Clue.TIME, min(ratio_of(nats), ratios.MOST_TIME), reason, edits=count))
    style = min(max(ratio_of(style_nats(first.habits, second.habits)), ratios.LEAST_STYLE), ratios.MOST_STYLE)
    if style > 1:
        style = min(style, _MARKED_HABIT ** marked_habits(first.habits, second.habits))
    if not 1 / _NOTABLE < style < _NOTABLE:
        reason = f"The two accounts are written in {'a similar' if style > 1 else 'a different'} style."
        found.append(Evidence(Clue.STYLE, style, reason, edits=len(first.habits)))
    return found


def of_draft(matched: Sequence[Matched], visits: Sequence[Visit], theirs: Visitors, network: Network) -> list[Evidence]:
    noted = [(key, match) for key, match in matched if match.ratio >= _NOTED or match.clue is Clue.SCENE]
    return [
        Evidence(clue, ratio, _DRAFTED[clue].format(network.label), items)
        for clue, ratio, items in (*_pooled(noted, 1), *_places({visit: {""} for visit in visits}, theirs))
    ]


def _pooled(matched: Sequence[Matched], pairs: int) -> Iterator[tuple[Clue, float, tuple[tuple[str, str], ...]]]:
    ranked = sorted(matched, key=lambda each: (-each[1].ratio, each))
    copied = {key for key, match in ranked if match.clue is Clue.PHOTO}
    for clue in ratios.MOST:
        items: dict[str, str] = {}
        distinct: dict[str, float] = {}  # posting one thing again is no further match
        for key, match in ranked:
            if match.clue is clue and not (clue is Clue.SCENE and key in copied):
                items.setdefault(key, match.key)
                distinct.setdefault(match.key, match.ratio)
        if distinct and (ratio := pooled_ratio(clue, [*distinct.values()], pairs)) >= _NOTABLE:
            yield clue, ratio, tuple(items.items())


def _places(ours: Visitors, theirs: Visitors) -> Iterator[tuple[Clue, float, tuple[tuple[str, str], ...]]]:
    if shared := sorted(ours.keys() & theirs.keys()):
        outings = min(len({visit[:2] for visit in shared}), len({visit.day for visit in shared}))
        ratio = ratios.PLACE_AND_DAY * ratio_of((outings - 1) * math.log(ratios.FURTHER_PLACE))
        items = {key: first for visit in shared for first in [min(theirs[visit])] for key in sorted(ours[visit])}
        yield Clue.PLACE, min(ratio, ratios.MOST_PLACES), tuple(items.items())
