"""Meta's timestamps, in seconds since 1970."""

from datetime import UTC, datetime
from typing import Any

from primeter.sources.tree import dig

# Facebook lets a post be backdated to 1905. The year 0, as -62169958800, stands for "unknown", and so does 0.
_EARLIEST, _LATEST = -2_208_988_800, 4_102_444_800


def time_at(node: Any, *paths: str) -> datetime | None:
    """From the first of the paths that holds a real time."""
    for path in paths:
        seconds = dig(node, path)
        if type(seconds) in (int, float) and seconds and _EARLIEST < seconds < _LATEST:
            return datetime.fromtimestamp(int(seconds), UTC)
    return None
