"""Which limit holds for a topic, and whether something goes past it."""

from primeter.domain.audience import Audience
from primeter.domain.awareness import Depth, Limit, Preset, Scopes
from primeter.domain.category import Category
from primeter.domain.finding import Finding
from primeter.domain.link import AccountKey
from primeter.domain.topic import OTHER
from primeter.meter import constants
from primeter.meter.sensitivity import Tiers, tier_of


def preset_of(scopes: Scopes, account: AccountKey | None) -> Preset:
    return scopes.presets.get(account) or scopes.presets.get(None) or Preset.BALANCED


def own_limit(scopes: Scopes, topic: str, account: AccountKey | None) -> Limit:
    """The most particular one. A limit on one's own health also covers other people's, unless that has its own."""
    keys = ((each, on) for each in (topic, topic.removeprefix(OTHER)) for on in (account, None))
    return next(filter(None, map(scopes.limits.get, keys)), Limit())


def is_plain(finding: Finding) -> bool:
    """Enough so for a preset to act on it."""
    return finding.confidence * finding.explicitness >= constants.PRESET_FROM


def preset_limit(preset: Preset, finding: Finding, moved: Tiers) -> Limit:
    limit = constants.PRESETS[preset].get(tier_of(finding.category, moved, finding.facet), Limit())
    if limit.lifetime and finding.category is Category.TRAVEL_PLANS:
        return Limit(limit.breadth, limit.depth, constants.TRAVEL_DAYS)
    return limit


def depth_of(finding: Finding) -> Depth:
    if finding.explicitness < constants.STATED_FROM:
        return Depth.HINT
    exact = finding.rarity >= constants.EXACT_FROM or finding.facet in constants.SEMI_SENSITIVE_FACETS
    return Depth.EXACT if exact else Depth.GENERAL


def crossing(limit: Limit, audience: Audience, depth: Depth) -> str | None:
    """How it goes past the limit, as the end of a sentence."""
    if audience.wider_than(limit.breadth):
        return f"to be shared with {limit.breadth.label}" + ("" if limit.breadth is Audience.ONLY_ME else " at most")
    order = list(Depth)
    if audience is not Audience.ONLY_ME and order.index(depth) > order.index(limit.depth):
        return "to be hinted at, at most" if limit.depth is Depth.HINT else "to be shared without exact details"
    return None
