"""Fits a draft's verdict to the person's limits and habits. The score stays what it is: only the warning moves."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from primeter.domain.account import Identity
from primeter.domain.audience import Audience
from primeter.domain.awareness import Depth, Limit, Preset, Scopes
from primeter.domain.context import Context
from primeter.domain.decision import Stance
from primeter.domain.finding import Finding
from primeter.domain.link import key_of
from primeter.domain.score import Level, Status, Verdict
from primeter.domain.topic import topic_of
from primeter.meter import advice, limits
from primeter.meter.constants import SENSITIVE
from primeter.meter.sensitivity import weigh

_PAST_LIMIT = "This goes further than you want to share."  # a page gets the summary, so it names no topic


class Habits(Protocol):
    """On one account and at one audience, by topic."""

    def stance(self, topic: str) -> Stance | None: ...

    def covers(self, topic: str, particular: str) -> bool: ...

    def label(self, topic: str) -> str: ...


@dataclass(frozen=True, slots=True)
class Attitude:
    """Towards one draft, each with the sentence that explains it."""

    quiet: Mapping[Finding, str] = field(default_factory=dict)
    sharp: Mapping[str, str] = field(default_factory=dict)
    """By topic: past a limit of their own, or against a habit."""
    past_preset: Mapping[str, str] = field(default_factory=dict)


def teachable(finding: Finding) -> bool:
    """No habit covers a secret, or what is hidden in a file, which the person cannot see to mean it."""
    return not (advice.always_warns(finding) or finding.in_metadata)


def particular_of(finding: Finding) -> str:
    """What must have been shared before for a habit to cover it: which illness or number, but not which trip."""
    depth = limits.depth_of(finding)
    value = finding.value if depth is Depth.EXACT or finding.category in SENSITIVE else ""
    return hashlib.sha256(json.dumps([finding.facet, depth, value]).encode()).hexdigest()[:16]


def attitude(
    findings: Sequence[Finding],
    shown: Sequence[str],
    audience: Audience,
    context: Context,
    scopes: Scopes,
    habits: Habits,
) -> Attitude:
    """The person's own limit comes first, then their habit, then the preset. `shown` are scenes and named topics."""
    quiet: dict[Finding, str] = {}
    sharp: dict[str, str] = {}
    past_preset: dict[str, str] = {}
    account, moved = key_of(context.account), context.preferences.tiers
    preset = limits.preset_of(scopes, account)
    if context.account.identity is Identity.PSEUDONYMOUS and preset is Preset.BALANCED:
        preset = Preset.OPEN  # confiding in strangers is what a pseudonym is for
    weighty = [(topic_of(finding), finding) for finding in findings if weigh(finding, moved)]
    for key, finding in [*weighty, *((key, None) for key in shown)]:
        depth = limits.depth_of(finding) if finding else Depth.GENERAL
        usual = limits.preset_limit(preset, finding, moved) if finding and limits.is_plain(finding) else Limit()
        habit = habits.stance(key) if finding is None or teachable(finding) else None
        if past := limits.crossing(limits.own_limit(scopes, key, account), audience, depth):
            sharp[key] = f"{habits.label(key)}: you set this {past}."
        elif habit is Stance.HIDE:
            sharp[key] = f"{habits.label(key)}: you tend not to share this with {audience.label}."
        elif habit is Stance.SHARE and finding and habits.covers(key, particular_of(finding)):
            quiet[finding] = (
                f"{habits.label(key)}: you share this with {audience.label} here, so it does not interrupt."
            )
        elif past := limits.crossing(usual, audience, depth):
            past_preset[key] = f"{habits.label(key)}: the {preset.capitalize()} preset allows this {past}."
    return Attitude(quiet, sharp, past_preset)


def adapt(verdict: Verdict, attitude: Attitude, without: Callable[[Sequence[Finding]], Verdict]) -> Verdict:
    """`without` judges the draft on fewer findings."""
    crossed = {**attitude.past_preset, **attitude.sharp}
    if crossed and verdict.status is Status.WARN:  # naming the preset would add nothing
        return replace(verdict, adapted=tuple(attitude.sharp.values()))
    if crossed:
        return replace(
            verdict,
            status=Status.WARN,
            level=Level.HIGH,
            summary=f"{verdict.summary} {_PAST_LIMIT}" if verdict.score else _PAST_LIMIT,
            advice="Leave that part out, or show it to fewer people.",
            adapted=tuple(crossed.values()),
        )
    rest = [finding for finding in verdict.findings if finding not in attitude.quiet]
    if verdict.status is not Status.WARN or verdict.unmasks or len(rest) == len(verdict.findings):
        return verdict
    remaining = without(rest)
    if remaining.status is Status.WARN:
        return replace(verdict, summary=remaining.summary, advice=remaining.advice)
    gap = verdict.unchecked[0] if verdict.unchecked else None
    return replace(
        verdict,
        status=remaining.status,
        level=Level.MEDIUM,
        summary=f"{verdict.summary} Not checked: {gap.what}." if gap else verdict.summary,
        advice=gap.why if gap else "You usually share this, so Primeter does not interrupt.",
        adapted=tuple(dict.fromkeys(attitude.quiet.values())),
    )
