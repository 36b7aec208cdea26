"""What adds up across an account's items."""

from collections.abc import Iterable
from dataclasses import replace

from sqlmodel import Session

from primeter.analysis.history.home import home
from primeter.analysis.history.leanings import leanings
from primeter.analysis.history.portrait import portrait
from primeter.analysis.history.routine import routine
from primeter.analysis.item import ItemAnalyser
from primeter.analysis.marks import marked
from primeter.domain.audience import Audience
from primeter.domain.context import Context
from primeter.domain.finding import Analysis
from primeter.domain.inference import Inference
from primeter.domain.item import Item
from primeter.store import items

RECENT = 1000
"""Habits and moods change, so they are read from this many of the newest items."""


def infer(
    session: Session,
    account_pk: int,
    context: Context,
    weighty: Iterable[tuple[Item, Analysis]],
    analyser: ItemAnalyser,
) -> list[Inference]:
    def seen_by_others(pairs: Iterable[tuple[Item, Analysis]]) -> list[tuple[Item, Analysis]]:
        return [pair for pair in pairs if pair[0].audience_on(context.account) is not Audience.ONLY_ME]

    telling = seen_by_others(weighty)
    recent = seen_by_others(
        (each.item, each.analysis or Analysis()) for each in items.recent(session, account_pk, RECENT)
    )
    found = (
        *leanings(telling, items.count_echoes(session, account_pk)),
        *home(telling, analyser.find_town),
        *routine([item for item, _ in recent]),
        *portrait(recent),
    )
    return [replace(inference, finding=marked(inference.finding)) for inference in found]
