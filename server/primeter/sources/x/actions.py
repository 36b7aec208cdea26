"""X's answers to a like, a repost or a deletion. They name no post, so the request's target does."""

from typing import Any

from primeter.domain.account import Account, Network
from primeter.domain.item import Item, Kind, Withdrawal
from primeter.domain.reading import Capture, PageReading
from primeter.sources.tree import dig, id_at, text_at
from primeter.sources.x.post import post_url

_UNDOES = {
    "delete_tweet": Kind.POST,
    "unfavorite_tweet": Kind.LIKE,
    "unretweet": Kind.REPOST,
    "remove_follower": Kind.FRIEND,
}


def read_action(root: Any, capture: Capture, owner: str) -> PageReading | None:
    target, echo = capture.target, capture.target_text
    if not target or dig(root, "errors"):
        return None
    items = []
    if dig(root, "data.favorite_tweet") is not None:
        items.append(Item(target, Kind.LIKE, url=post_url(target), echo=echo))
    repost = dig(root, "data.create_retweet.retweet_results.result")
    if repost_id := id_at(repost, "rest_id"):
        echo = echo or text_at(repost, "legacy.full_text")
        items.append(Item(repost_id, Kind.REPOST, url=post_url(target), original=target, echo=echo))
    undone = [kind for name, kind in _UNDOES.items() if dig(root, f"data.{name}") is not None]
    withdrawals = [Withdrawal(target, kind, by_original=kind is Kind.REPOST) for kind in undone]
    if not items and not withdrawals:
        return None
    return PageReading(
        account=Account(Network.X, owner), items=items, withdrawals=withdrawals, recognised=True, action=True
    )
