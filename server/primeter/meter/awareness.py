"""Fits a draft's verdict to the person's limits and habits. The score stays what it is: only the warning moves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from primeter.domain.audience import Audience
from primeter.domain.awareness import Depth, Preset, Scopes
from primeter.domain.decision import Stance
from primeter.domain.finding import Finding
from primeter.domain.link import AccountKey
from primeter.domain.score import Level, Status, Verdict
from primeter.domain.topic import Topic, topic_of
from primeter.meter import advice, limits
from primeter.meter.sensitivity import Tiers, weigh

_PAST_LIMIT = "This goes further than you want to share."  # a page gets the summary, so it names no topic


@dataclass(frozen=True, slots=True)
class Attitude:
    """Towards one draft. Each topic comes with the sentence that explains it."""

    quiet: Mapping[str, str] = field(default_factory=dict)
    sharp: Mapping[str, str] = field(default_factory=dict)

    def excuses(self, finding: Finding) -> bool:
        return teachable(finding) and topic_of(finding) in self.quiet


def teachable(finding: Finding) -> bool:
    """No habit covers a secret, or what is hidden in a file, which the person cannot see to mean it."""
    return not (advice.always_warns(finding) or finding.in_metadata)


def attitude(
    findings: Sequence[Finding],
    shown: Sequence[str],
    *,
    audience: Audience,
    account: AccountKey | None,
    pseudonymous: bool,
    scopes: Scopes,
    moved: Tiers,
    stance: Callable[[str], Stance | None],
    topic: Callable[[str], Topic],
) -> Attitude:
    """The person's own limit comes first, then their habit, then the preset. `shown` are scenes and named topics."""
    quiet: dict[str, str] = {}
    sharp: dict[str, str] = {}
    preset = limits.preset_of(scopes, account)
    if pseudonymous and preset is Preset.BALANCED:  # confiding in strangers is what a pseudonym is for
        preset = Preset.OPEN
    weighty = [(topic_of(finding), finding) for finding in findings if weigh(finding, moved)]
    for key, finding in [*weighty, *((key, None) for key in shown)]:
        depth = limits.depth_of(finding) if finding else Depth.GENERAL
        own = limits.own_limit(scopes, key, account)
        habit = stance(key) if finding is None or teachable(finding) else None
        label = topic(key).label
        if own and (past := limits.crossing(own, audience, depth)):
            sharp[key] = f"{label}: you set this {past}."
        elif habit is Stance.HIDE:
            sharp[key] = f"{label}: you tend not to share this with {audience.label}."
        elif habit is Stance.SHARE:
            quiet[key] = f"{label}: you share this with {audience.label} here, so it does not interrupt."
        elif (
            finding
            and not own
            and (past := limits.crossing(limits.preset_limit(preset, finding, moved), audience, depth))
        ):
            sharp[key] = f"{label}: the {preset.capitalize()} preset allows this {past}."
    return Attitude({key: why for key, why in quiet.items() if key not in sharp}, sharp)


def adapt(verdict: Verdict, attitude: Attitude, without: Callable[[Sequence[Finding]], Verdict]) -> Verdict:
    """`without` judges the draft on fewer findings."""
    if attitude.sharp and verdict.status is Status.WARN:
        return replace(verdict, adapted=tuple(attitude.sharp.values()))
    if attitude.sharp:
        return replace(
            verdict,
            status=Status.WARN,
            level=Level.HIGH,
            summary=f"{verdict.summary} {_PAST_LIMIT}" if verdict.score else _PAST_LIMIT,
            advice="Leave that part out, or show it to fewer people.",
            adapted=tuple(attitude.sharp.values()),
        )
    rest = [finding for finding in verdict.findings if not attitude.excuses(finding)]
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
        adapted=tuple(attitude.quiet.values()),
    )
