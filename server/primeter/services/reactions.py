"""From what the person did about a warning to a rule, and to a decision for the private learner."""

from collections.abc import Sequence

from primeter.domain.decision import Decision, Reaction, Stance
from primeter.domain.finding import Finding, Subject
from primeter.domain.score import Status
from primeter.domain.topic import NAMED, topic_of
from primeter.learning import rules
from primeter.meter.awareness import teachable
from primeter.meter.constants import CAUSE_FROM, WARN_FROM
from primeter.meter.sensitivity import Tiers, weightiest
from primeter.services import preferences
from primeter.services.check import Checked, Draft, examine
from primeter.services.installation import Installation
from primeter.store import awareness
from primeter.store.vault import StoreState


def react(
    installation: Installation, reaction: Reaction, draft: Draft, instead: Draft | None = None, mark: str | None = None
) -> None:
    """Keeps the topics, audience and stance, and nothing of the draft. An unconfirmed account teaches nothing."""
    if installation.vault.state is not StoreState.OPEN:
        return
    [checked, *fixed] = examine(installation, [draft, *([instead] if instead else [])])
    if checked.account is None:
        return
    if reaction is Reaction.DISMISSED:
        topics = _dismissed(checked.verdict.findings, mark)
    else:
        topics = _at_stake(checked, reaction, preferences.read(installation).tiers)
    if fixed and not checked.verdict.audience.wider_than(fixed[0].verdict.audience):
        remaining = (finding for finding in fixed[0].verdict.findings if finding.subject is not Subject.MENTION)
        topics -= {*map(topic_of, remaining), *fixed[0].shown}
    if not topics:
        return
    stance = Stance.SHARE if reaction in (Reaction.POSTED, Reaction.DISMISSED) else Stance.HIDE
    shares = dict.fromkeys(sorted(topics), 1 / len(topics))
    decision = Decision(shares, checked.account, checked.verdict.audience.assumed, stance)
    with installation.vault.database.writing() as session:
        # A false alarm does not show that the real thing is fine to share, so it makes no rule.
        if reaction is not Reaction.DISMISSED:
            awareness.put_rules(session, rules.noted(awareness.read(session)[0], decision))
        installation.learner.record(session, decision)


def _dismissed(findings: Sequence[Finding], mark: str | None) -> set[str]:
    return {topic_of(finding) for finding in findings if mark and finding.mark == mark and teachable(finding)}


def _at_stake(checked: Checked, reaction: Reaction, moved: Tiers) -> set[str]:
    """The topics that the person was warned about. Posting shares the rest of a picture too."""
    verdict, attitude = checked.verdict, checked.attitude
    if verdict.status is not Status.WARN:
        return set()
    ranked = weightiest((finding for finding in verdict.findings if not attitude.excuses(finding)), moved)
    weighty = [finding for weight, finding in ranked if weight >= CAUSE_FROM * ranked[0][0]]
    causes = list(filter(teachable, weighty)) if verdict.score >= WARN_FROM else []
    topics = {*map(topic_of, causes), *attitude.sharp}
    topics -= {topic_of(finding) for _, finding in ranked if not teachable(finding)} - set(map(topic_of, causes))
    if reaction is Reaction.POSTED:
        return topics | set(checked.shown)
    if verdict.unmasks or verdict.tied or not all(teachable(finding) for finding in weighty):
        return set()  # that alone would have stopped them
    whole_picture = any(finding.photo is not None and finding.box is None for finding in causes)
    return topics | {key for key in checked.shown if whole_picture or key.startswith(NAMED)}
