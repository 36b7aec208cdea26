"""Checking drafts. Nothing is stored."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING

from primeter.domain.account import Account, Network
from primeter.domain.audience import Audience
from primeter.domain.context import Context, Preferences
from primeter.domain.errors import NotFoundError
from primeter.domain.finding import Analysis, Unchecked
from primeter.domain.item import Item, Kind
from primeter.domain.link import UNTIED, Tying
from primeter.domain.photo import Photo
from primeter.domain.score import Verdict
from primeter.linkage.exposure import Exposure
from primeter.services.installation import Installation
from primeter.store.vault import StoreState

if TYPE_CHECKING:
    from primeter.store.connections import Roster

_LOCKED = Unchecked(
    "your accounts and settings",
    "The store is locked: unlock it with your passphrase.",
)


@dataclass(frozen=True, slots=True)
class Draft:
    text: str = ""
    photos: tuple[Photo, ...] = ()
    network: Network | None = None
    """Unless it is known, the draft is taken to reach as many as on X, with its photos' metadata."""
    account: str | None = None
    """Its stable id. Without a confirmed account, the draft counts as posted under a real name."""
    audience: Audience | None = None
    """None for the account's own."""
    compared: bool = True
    """Whether to look for it on the person's other accounts."""


def check(installation: Installation, drafts: Sequence[Draft]) -> list[Verdict]:
    with installation.priority.draft():
        return _verdicts(installation, drafts)


def _verdicts(installation: Installation, drafts: Sequence[Draft]) -> list[Verdict]:
    items = [Item("", Kind.POST, text=draft.text, audience=draft.audience) for draft in drafts]
    analyses = installation.analyser.analyse(items)
    state = installation.vault.state

    @cache
    def preferences() -> Preferences:
        if state is not StoreState.OPEN:
            return Preferences()
        from primeter.services.preferences import read

        return read(installation)

    @cache
    def roster() -> "Roster":
        from primeter.services import ties

        return ties.roster(installation)

    def tie(draft: Draft, item: Item, analysis: Analysis) -> Tying:
        if state is not StoreState.OPEN:
            return UNTIED
        from primeter.services import ties

        if not draft.compared:
            return Tying(before=ties.of_account(installation, (draft.network or Network.X, draft.account or ""))[0])
        findings = preferences().applied_to(analysis.findings)
        return ties.of_draft(installation, roster(), draft.network, draft.account, item, draft.photos, findings)

    def judge(draft: Draft, item: Item, analysis: Analysis) -> Verdict:
        network = draft.network or Network.X
        if draft.photos:
            analysis = analysis.joined(_pictured(installation, draft))
        tying = tie(draft, item, analysis)
        if draft.account and state is StoreState.OPEN:
            current = installation.exposures.current(network, draft.account, tying.before, typing=True)
            with suppress(NotFoundError), current as (exposure, _, _):
                return exposure.judge(item, analysis, published=False, tying=tying)
        if state is StoreState.LOCKED:
            analysis = replace(analysis, unchecked=(*analysis.unchecked, _LOCKED))
        context = Context(Account(network, ""), datetime.now(UTC), preferences=preferences())
        return Exposure(context).judge(item, analysis, published=False, tying=tying)

    return list(map(judge, drafts, items, analyses))


def _pictured(installation: Installation, draft: Draft) -> Analysis:
    from primeter.analysis.photo.posting import as_posted
    from primeter.services.faces import own_faces

    own = own_faces(installation) if any(photo.faces for photo in draft.photos) else []
    return as_posted(draft.photos, draft.network, own, published=False)
