"""Meta's timestamps, in seconds or milliseconds since 1970, as numbers or their text."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from primeter.sources.tree import dig

# Facebook lets a post be backdated to 1905. The year 0, as -62169958800, stands for "unknown", and so does 0.
_EARLIEST, _LATEST = -2_208_988_800, 4_102_444_800
_MILLISECONDS_FROM = 10**11


def time_at(node: Any, *paths: str) -> datetime | None:
    """From the first of the paths that holds a real time."""
    for path in paths:
        if type(stamp := dig(node, path)) in (int, float, str):
            with suppress(ValueError, OverflowError):
                seconds = number / 1000 if (number := float(stamp)) > _MILLISECONDS_FROM else number
                if seconds and _EARLIEST < seconds < _LATEST:
                    return datetime.fromtimestamp(int(seconds), UTC)
    return None
