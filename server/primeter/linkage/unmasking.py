"""What the links between accounts mean for the score of a pseudonymous one."""

from collections.abc import Collection, Sequence

from primeter.domain.account import Account, Identity
from primeter.domain.context import Link
from primeter.domain.link import AccountLink, Pair, key_of

_NEGLIGIBLE = 0.01


def ties_to_real_name(account: Account, links: Sequence[AccountLink], connected: Collection[Pair]) -> tuple[Link, ...]:
    """The likeliest way to each real-name account, directly or through other pseudonyms."""
    start = key_of(account)
    reached = {start: Link(1.0, "")}
    accounts = {key_of(each): each for link in links for each in (link.first, link.second)}
    for _ in accounts:
        for link in links:
            openly = link.pair in connected
            for source, target in ((link.first, link.second), (link.second, link.first)):
                if source.identity is Identity.PSEUDONYMOUS and (so_far := reached.get(key_of(source))):
                    chance = so_far.probability * (1.0 if openly else link.probability)
                    if chance > reached.get(key_of(target), Link(_NEGLIGIBLE, "")).probability:
                        reached[key_of(target)] = Link(
                            chance, _reason(link, source, target, openly, key_of(source) == start)
                        )
    # Rounded, so that one more post does not move every item's score.
    return tuple(
        Link(round(way.probability, 2), way.reason)
        for key, way in sorted(reached.items())
        if key != start and accounts[key].identity is not Identity.PSEUDONYMOUS
    )


def _reason(link: AccountLink, source: Account, target: Account, openly: bool, direct: bool) -> str:
    named = f"your real-name {target.network.label} account"
    if not direct:
        return f"It can be tied to {named} through your {source.label}."
    return f"It is openly connected to {named}." if openly else f"It can be tied to {named}. {link.evidence[0].reason}"
