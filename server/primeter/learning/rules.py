"""The person's explicit rules: their latest choices, which count from the first. Encrypted, but without noise."""

from collections.abc import Sequence
from dataclasses import replace

from primeter.domain.audience import Audience
from primeter.domain.awareness import Choice, Rule
from primeter.domain.decision import Leaning, Stance
from primeter.domain.topic import Topics

STREAK = 3  # shares in a row before a warning goes quiet; also the choices that vote, so one slip changes nothing
_KEPT = 12  # a streak for each audience
_PARTICULARS = 100
_PLAIN = 0.8  # of the leading topic's share: a decision on a picture is not about what it only might show


def leading(topics: Topics) -> list[str]:
    top = max(topics.values(), default=0)
    return [topic for topic, share in topics.items() if top and share >= _PLAIN * top]


def noted(rule: Rule, choice: Choice, particulars: Sequence[str] = ()) -> Rule:
    shared = dict(rule.shared)
    for particular in particulars:
        widest = shared.pop(particular, choice.audience)
        if choice.stance is Stance.SHARE:
            shared[particular] = widest if widest.wider_than(choice.audience) else choice.audience
    return replace(rule, choices=(*rule.choices, choice)[-_KEPT:], shared=dict(list(shared.items())[-_PARTICULARS:]))


def ended(rule: Rule, audience: Audience) -> Rule:
    """For someone who asks to be warned: neither an override nor earlier sharing outvotes that."""
    return Rule(tuple(choice for choice in rule.choices if not _bears_on(choice, audience)), None, rule.shared)


def stance(rule: Rule, audience: Audience, learnt: Leaning | None) -> Stance | None:
    """What a warning follows. Hiding counts at once and sharing only as a habit: a needless warning costs less.

    The private model speaks where the latest choices do not, and only on a topic that the person has met here.
    """
    if rule.pinned:
        return Stance.HIDE if audience.wider_than(rule.pinned) else Stance.SHARE
    latest = [choice.stance for choice in rule.choices if _bears_on(choice, audience)][-STREAK:]
    sure = learnt.stance if learnt and learnt.sure and rule.choices else None
    if Stance.HIDE not in latest and len(latest) >= STREAK - (sure is Stance.SHARE):
        return Stance.SHARE
    if Stance.HIDE in (sure, max(reversed(latest), key=latest.count, default=None)):
        return Stance.HIDE
    return None


def covers(rule: Rule, particular: str, audience: Audience) -> bool:
    """A habit of mentioning hay fever is no leave to name another illness. Only an override covers a whole topic."""
    return bool(rule.pinned) or (particular in rule.shared and not audience.wider_than(rule.shared[particular]))


def _bears_on(choice: Choice, audience: Audience) -> bool:
    """What is shared widely may be shared narrowly, and what is hidden from a few is hidden from many."""
    if choice.stance is Stance.SHARE:
        return not audience.wider_than(choice.audience)
    return not choice.audience.wider_than(audience)
