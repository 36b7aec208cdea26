"""Addresses on the public internet; the private and reserved ranges are the same in every home."""

from primeter.analysis.text.identifiers.passage import whole
from primeter.analysis.text.identifiers.recogniser import Recogniser
from primeter.domain.category import Category

_CUE = whole(r"ip(?:v[46])?s? ip-?adress\w* address server host ssh ping vpn router")
_RESOLVERS = ("1.1.1.1", "1.0.0.1", "8.8.8.8", "8.8.4.4", "9.9.9.9", "208.67.222.222", "208.67.220.220")
_V4 = r"(?<![\w.])(?<!\w-)(?:\d{1,3}\.){3}\d{1,3}(?!\w|\.\d|-[a-z])"
_V6 = r"(?<![\w.])(?<![0-9A-Fa-f:]:)[0-9A-Fa-f]{1,4}(?::[0-9A-Fa-f]{0,4}){2,7}(?<!\w:)(?!\w|:\w)"
# Reserved for examples, they count as fictional phone numbers do: people try the product with them.
_EXAMPLES = ("192.0.2.", "198.51.100.", "203.0.113.", "2001:db8:")


def _public(written: str) -> str | None:
    from ipaddress import ip_address

    try:
        address = ip_address(written)
    except ValueError:
        return None
    value = str(address)
    is_public = (address.is_global and not address.is_multicast) or value.startswith(_EXAMPLES)
    return value if is_public and value not in _RESOLVERS else None


def _unlike_a_version(written: str) -> str | None:
    parts = [int(part) for part in written.split(".")]
    return _public(written) if parts[0] > 20 or sum(part > 20 for part in parts) >= 2 else None


def _unlike_a_time(written: str) -> str | None:
    """Addresses in use start with 2 or 3; any other counts only when written in full."""
    is_allocated = written[0] in "23" and written.index(":") == 4
    return _public(written) if is_allocated or (written.count(":") == 7 and len(written) > 30) else None


IP_ADDRESSES = (
    Recogniser(Category.IP_ADDRESS, "", _V4, _unlike_a_version, _CUE, bare=0.85, digits=5, triggers=(".",)),
    Recogniser(Category.IP_ADDRESS, "", _V4, _public, _CUE, digits=4, triggers=(".",)),
    Recogniser(Category.IP_ADDRESS, "", _V6, _unlike_a_time, _CUE, bare=0.9, digits=2, triggers=(":",)),
)
