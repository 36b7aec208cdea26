"""Instagram's answers to a like, a deletion or a block. Most name nothing, so the request's target does."""

from typing import Any

from primeter.domain.account import Account, Network
from primeter.domain.audience import Audience
from primeter.domain.item import Item, Kind, Withdrawal
from primeter.domain.reading import Capture, PageReading
from primeter.sources.instagram.links import code_of, post_url
from primeter.sources.tree import dig


def _answers(verb: str) -> list[str]:
    return [f"data.xig_media_{verb}", f"data.xdt_mark_media_{verb}", f"data.xdt_api__v1__media__media_id__{verb}"]


def read_action(root: Any, capture: Capture, owner: str) -> PageReading | None:
    holder, _, target = (capture.target or "").rpartition(":")
    if not target.isdecimal() or len(target) > 20 or dig(root, "errors"):
        return None
    items = []
    if dig(root, *_answers("like")):
        link = post_url(code_of(target))
        items.append(Item(target, Kind.LIKE, audience=Audience.UNKNOWN, url=link, echo=capture.target_text))
    undone = {
        Kind.LIKE: dig(root, *_answers("unlike")),
        Kind.POST: dig(root, "did_delete") is True,
        Kind.REPLY: holder == "comment" and dig(root, "status") == "ok",
        Kind.FRIEND: dig(root, "data.xdt_block_many") or dig(root, "friendship_status.followed_by") is False,
    }
    withdrawals = [Withdrawal(target, kind) for kind, happened in undone.items() if happened]
    if not items and not withdrawals:
        return None
    return PageReading(
        account=Account(Network.INSTAGRAM, owner), items=items, withdrawals=withdrawals, recognised=True, action=True
    )
