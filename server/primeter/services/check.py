"""Checking drafts. Nothing is stored."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from primeter.domain.account import Account, Identity, Network
from primeter.domain.audience import Audience
from primeter.domain.context import Context
from primeter.domain.errors import NotFoundError
from primeter.domain.finding import Analysis, Unchecked
from primeter.domain.item import Item, Kind, Picture
from primeter.domain.score import Rise, Verdict
from primeter.linkage.exposure import Exposure
from primeter.meter import advice
from primeter.services.installation import Installation
from primeter.store.vault import StoreState

_LOCKED = Unchecked(
    "your accounts and settings",
    "The store is locked: enter your passphrase on Primeter's page, or set PRIMETER_PASSPHRASE.",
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
    tiers = {}
    if state is StoreState.OPEN:
        from primeter.services import preferences

        tiers = preferences.moved_tiers(installation)

    def judge(draft: Draft, item: Item, analysis: Analysis) -> Verdict:
        if draft.account and state is StoreState.OPEN:
            with (
                suppress(NotFoundError),
                installation.exposures.current(draft.network, draft.account) as (exposure, _, _),
            ):
                return _verdict(item, analysis, exposure)
        if state is StoreState.LOCKED:
            analysis = Analysis(analysis.findings, (*analysis.unchecked, _LOCKED))
        return _verdict(item, analysis, Exposure(Context(Account(draft.network, ""), datetime.now(UTC), tiers=tiers)))

    return list(map(judge, drafts, items, analyses))


def _verdict(item: Item, analysis: Analysis, exposure: Exposure) -> Verdict:
    findings, context = analysis.findings, exposure.context
    unmasks = None
    if context.account.identity is Identity.PSEUDONYMOUS and advice.unmasking(
        findings, exposure.identity_rise(item, findings)
    ):
        unmasks = Rise(round(exposure.score().leak, 1), round(exposure.score_with(item, findings).leak, 1))
    score = exposure.score_item(item, findings)
    return advice.verdict(item, findings, analysis.unchecked, score, context, published=False, unmasks=unmasks)
