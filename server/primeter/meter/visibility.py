"""How many people an item can be expected to reach. It never depends on what else was shared."""

import math
from collections.abc import Iterator
from datetime import timedelta

from primeter.domain.audience import Audience
from primeter.domain.context import Context
from primeter.domain.item import Item, Kind
from primeter.domain.score import Factor
from primeter.meter import constants

AUDIENCE_WORDS = {
    Audience.ONLY_ME: "Only you and the site can see it.",
    Audience.FRIENDS: "Only your friends or followers can see it.",
    Audience.FRIENDS_OF_FRIENDS: "Your friends' friends can see it.",
    Audience.PUBLIC: "Anyone can see it.",
    Audience.UNKNOWN: "Primeter does not know who can see it, so it counts as public.",
}


def visibility(item: Item, context: Context) -> Factor:
    groups = list(_readers(item, context))
    setting = "It has expired." if _expired(item, context) else AUDIENCE_WORDS[item.audience_on(context.account)]
    shown = (f"About {float(f'{count:.2g}'):,.0f} {who}." for count, who in groups if count >= 1)
    return Factor(scale(sum(count for count, _ in groups)), (setting, *shown))


def reach(item: Item, context: Context) -> float:
    return sum(count for count, _ in _readers(item, context))


def scale(readers: float) -> float:
    return min(1.0, math.log1p(constants.SITE_READERS + readers) / math.log1p(constants.FULL_REACH))


def pool(widest: float, total: float) -> float:
    """The readers of a fact that several items repeat, from the widest item's reach and the sum of all."""
    return widest * math.pow(total / widest, constants.REPEAT_GROWTH) if widest else 0.0


def trust(interactions: int) -> float:
    """The estimate for a friend whom the person has answered or tagged this often."""
    earned = interactions / (interactions + constants.HALF_TRUST_INTERACTIONS)
    return constants.DEFAULT_TRUST + constants.TRUST_GAIN * earned


def _readers(item: Item, context: Context) -> Iterator[tuple[float, str]]:
    account, circle = context.account, context.circle
    audience = item.audience_on(account)
    if audience is Audience.ONLY_ME or _expired(item, context):
        return
    share = constants.LIKE_SHARE if item.kind is Kind.LIKE else 1.0
    stated = account.followers if account.network in constants.FOLLOWERS_ARE_FRIENDS else account.friends
    # The friends seen one by one may be only the first page of the list, so they can raise the count but not lower it.
    friends = share * max(constants.TYPICAL_CIRCLE if stated is None else stated, circle.size if circle else 0)
    distrust = 1 - (circle.trust if circle else constants.DEFAULT_TRUST)
    yield friends, "friends or followers"
    yield friends * distrust * constants.PASS_ON * constants.TYPICAL_CIRCLE, "more if they pass it on"
    yield share * len(item.people or ()) * constants.NEW_PER_FRIEND, "through the people named in it"
    spread = (item.likes or 0) * constants.READERS_PER_LIKE + (item.reposts or 0) * constants.READERS_PER_REPOST
    yield spread, "through its likes and reposts"

    strangers = share * constants.STRANGERS[account.network] * _lifetime(item, context)
    if audience is Audience.FRIENDS_OF_FRIENDS:
        most = strangers * constants.FRIENDS_OF_FRIENDS_SHARE
        yield min(friends * constants.NEW_PER_FRIEND, most), "friends of friends"
    elif audience is not Audience.FRIENDS:
        yield max(0, share * (account.followers or 0) - friends), "other followers"
        yield strangers, "strangers who could find it while it stays up, search engines included"


def _lifetime(item: Item, context: Context) -> float:
    start = item.created_at or context.now
    end = item.expires_at or max(context.now, start + timedelta(days=constants.ASSUMED_DAYS))
    days = max(0.0, (end - start) / timedelta(days=1))
    return min(1.0, math.log1p(days) / math.log1p(constants.FULL_LIFETIME_DAYS))


def _expired(item: Item, context: Context) -> bool:
    return item.expires_at is not None and item.expires_at <= context.now
