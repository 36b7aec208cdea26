"""Links between the person's own accounts."""

from collections.abc import Iterable

from primeter.domain.account import Account, Identity
from primeter.domain.context import Link
from primeter.meter.constants import SAME_HANDLE


def links_to_real_name(account: Account, others: Iterable[Account]) -> tuple[Link, ...]:
    handle = _bare(account.handle)
    return tuple(
        Link(SAME_HANDLE, f"Your real-name {other.network.label} account has the same handle.")
        for other in others
        if handle and other != account and other.identity is not Identity.PSEUDONYMOUS and _bare(other.handle) == handle
    )


def _bare(handle: str | None) -> str:
    # Networks allow different separators, so the same choice is spelled differently on each.
    return "".join(filter(str.isalnum, (handle or "").casefold()))
