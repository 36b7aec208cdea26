"""Checking drafts. Nothing is stored."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache

from primeter.domain.account import Account, Network
from primeter.domain.audience import Audience
from primeter.domain.context import Context, Preferences
from primeter.domain.errors import NotFoundError
from primeter.domain.finding import Analysis, Unchecked
from primeter.domain.item import Item, Kind, Picture
from primeter.domain.score import Verdict
from primeter.linkage.exposure import Exposure
from primeter.services.installation import Installation
from primeter.store.vault import StoreState

_LOCKED = Unchecked(
    "your accounts and settings",
    "The store is locked: unlock it with your passphrase.",
)


@dataclass(frozen=True, slots=True)
class Draft:
    text: str = ""
    photos: int = 0
    network: Network = Network.X
    account: str | None = None
    """Its stable id. Without a confirmed account, the draft counts as posted under a real name."""
    audience: Audience | None = None
    """None for the account's own."""


def check(installation: Installation, drafts: Sequence[Draft]) -> list[Verdict]:
    items = [Item("", Kind.POST, text=d.text, audience=d.audience, pictures=(Picture(""),) * d.photos) for d in drafts]
    analyses = installation.analyser.analyse(items)
    state = installation.vault.state

    @cache
    def preferences() -> Preferences:
        if state is not StoreState.OPEN:
            return Preferences()
        from primeter.services.preferences import read

        return read(installation)

    def judge(draft: Draft, item: Item, analysis: Analysis) -> Verdict:
        if draft.account and state is StoreState.OPEN:
            current = installation.exposures.current(draft.network, draft.account, typing=True)
            with suppress(NotFoundError), current as (exposure, _, _):
                return exposure.judge(item, analysis, published=False)
        if state is StoreState.LOCKED:
            analysis = replace(analysis, unchecked=(*analysis.unchecked, _LOCKED))
        context = Context(Account(draft.network, ""), datetime.now(UTC), preferences=preferences())
        return Exposure(context).judge(item, analysis, published=False)

    return list(map(judge, drafts, items, analyses))
