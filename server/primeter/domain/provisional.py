"""Stand-in ids, for the items and accounts that an archive does not identify."""

from hashlib import blake2b

PREFIX = "~"
ZONELESS_PREFIX = PREFIX * 2
UNKNOWN_OWNER = PREFIX
"""The account id of an archive that states none. Importing finds the account by handle, name or items."""


def provisional_id(*parts: object) -> str:
    return PREFIX + blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def zoneless_id(*parts: object) -> str:
    """For an item dated by a clock in an unnamed time zone, as in Meta's HTML exports."""
    return PREFIX + provisional_id(*parts)


def is_zoneless(some_id: str) -> bool:
    return some_id.startswith(ZONELESS_PREFIX)


def is_provisional(some_id: str) -> bool:
    return some_id.startswith(PREFIX)
