"""What a link costs: the facts that one account adds to the other."""

from primeter.domain.account import Identity
from primeter.domain.category import Category
from primeter.domain.finding import Finding, Subject
from primeter.domain.link import Gain, Persona
from primeter.linkage.wording import label, listed
from primeter.meter.combine import combine
from primeter.meter.sensitivity import Tiers, weightiest

_NAMED = 4
_REAL_NAME = Finding(Category.PERSON, Subject.SELF, 1.0, "Reveals your real name.", rarity=1.0)


def gain(target: Persona, source: Persona, tiers: Tiers) -> Gain:
    known = {finding.fact for finding in target.facts}
    hidden = target.account.identity is Identity.PSEUDONYMOUS
    unmasked = hidden and source.account.identity is not Identity.PSEUDONYMOUS
    added = weightiest([_REAL_NAME] * unmasked + [each for each in source.facts if each.fact not in known], tiers)
    names = ["your real name"] * unmasked + [_named(finding) for _, finding in added if finding is not _REAL_NAME]
    names = list(dict.fromkeys(names))
    if names[_NAMED + 1 :]:
        names[_NAMED:] = [f"{len(names) - _NAMED} other kinds of detail"]
    account = target.account
    called = account.label if account.network is source.account.network else f"{account.network.label} account"
    who = f"Your {'pseudonymous ' * hidden}{called}"
    summary = f"{who} gains {listed(names)}." if names else f"{who} gains no fact that Primeter has found."
    return Gain(tuple(finding for _, finding in added), combine(weight for weight, _ in added), summary)


def _named(finding: Finding) -> str:
    if finding.category is Category.CHILD:
        return "a child's details"
    if finding.category is Category.HEALTH and finding.subject is Subject.SELF:
        return "details of your health"
    return f"your {label(finding)}" if finding.subject is Subject.SELF else f"someone else's {label(finding)}"
