"""The person's explicit rules: their latest choices, which count from the first. Encrypted, but without noise."""

from dataclasses import replace

from primeter.domain.audience import Audience
from primeter.domain.awareness import Choice, Rule, Rules
from primeter.domain.decision import Decision, Leaning, Stance
from primeter.domain.link import AccountKey
from primeter.domain.topic import Topics

STREAK = 3  # shares in a row before a warning goes quiet; also the choices that vote, so one slip changes nothing
_KEPT = 12  # a streak for each audience
_PLAIN = 0.8  # of the leading topic's share: a picture that is half something else makes no rule for that


def noted(rules: Rules, decision: Decision) -> Rules:
    """The rules that it changes."""
    choice, changed = Choice(decision.audience.assumed, decision.stance), {}
    for topic in leading(decision.topics):
        rule = rules.get((topic, decision.account), Rule())
        changed[topic, decision.account] = replace(rule, choices=(*rule.choices, choice)[-_KEPT:])
    return changed


def leading(topics: Topics) -> list[str]:
    top = max(topics.values(), default=0)
    return [topic for topic, share in topics.items() if top and share >= _PLAIN * top]


def leaning(rule: Rule, audience: Audience) -> Leaning | None:
    """Hiding is sure at once, and sharing only as a habit: a needless warning costs less than a missing one."""
    if rule.pinned:
        return Leaning(Stance.HIDE if audience.wider_than(rule.pinned) else Stance.SHARE, sure=True)
    latest = [choice.stance for choice in rule.choices if _bears_on(choice, audience)][-STREAK:]
    if not latest:
        return None
    stance = max(reversed(latest), key=latest.count)
    return Leaning(stance, sure=stance is Stance.HIDE or latest.count(Stance.SHARE) == STREAK)


def expected(rules: Rules, topics: Topics, account: AccountKey, audience: Audience) -> Leaning | None:
    """For the leading topic. Where this is None, the private model has the word."""
    topic = max(topics, key=topics.__getitem__, default="")
    return leaning(rules.get((topic, account), Rule()), audience)


def combined(ruled: Leaning | None, learnt: Leaning | None) -> Stance | None:
    """The stance that a warning follows. The model may shorten a habit, but never starts one on another account."""
    if ruled and ruled.sure:
        return ruled.stance
    if learnt and learnt.sure and (learnt.stance is Stance.SHARE) == (ruled is not None):
        return learnt.stance
    return None


def _bears_on(choice: Choice, audience: Audience) -> bool:
    """What is shared widely may be shared narrowly, and what is hidden from a few is hidden from many."""
    if choice.stance is Stance.SHARE:
        return not audience.wider_than(choice.audience)
    return not choice.audience.wider_than(audience)
