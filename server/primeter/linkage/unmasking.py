"""What the links between accounts mean for the score of a pseudonymous one."""

from collections.abc import Collection, Sequence

from primeter.domain.account import Account, Identity
from primeter.domain.context import Link
from primeter.domain.link import AccountKey, AccountLink
from primeter.linkage.linker import Pair

_NEGLIGIBLE = 0.01


def ties_to_real_name(account: Account, links: Sequence[AccountLink], connected: Collection[Pair]) -> tuple[Link, ...]:
    """The likeliest way to each real-name account, directly or through other pseudonyms."""
    start = _key(account)
    reached = {start: Link(1.0, "")}
    accounts = {_key(each): each for link in links for each in (link.first, link.second)}
    for _ in accounts:
        for link in links:
            openly = frozenset((_key(link.first), _key(link.second))) in connected
            for source, target in ((link.first, link.second), (link.second, link.first)):
                if source.identity is Identity.PSEUDONYMOUS and (so_far := reached.get(_key(source))):
                    chance = so_far.probability * (1.0 if openly else link.probability)
                    if chance > reached.get(_key(target), Link(_NEGLIGIBLE, "")).probability:
                        reached[_key(target)] = Link(
                            chance, _reason(link, source, target, openly, _key(source) == start)
                        )
    # Rounded, so that one more post does not change the context and have every item scored again.
    return tuple(
        Link(round(way.probability, 2), way.reason)
        for key, way in sorted(reached.items())
        if key != start and accounts[key].identity is not Identity.PSEUDONYMOUS
    )


def _reason(link: AccountLink, source: Account, target: Account, openly: bool, direct: bool) -> str:
    named = f"your real-name {target.network.label} account"
    if not direct:
        return f"It can be tied to {named} through your {source.network.label} account."
    return f"It is openly connected to {named}." if openly else f"It can be tied to {named}. {link.evidence[0].reason}"


def _key(account: Account) -> AccountKey:
    return account.network, account.id
