"""A daily routine and a time zone, from when the person posts."""

from collections import Counter
from collections.abc import Iterator, Sequence

from primeter.domain.category import Category
from primeter.domain.finding import Facet, Finding, Subject
from primeter.domain.inference import Inference
from primeter.domain.item import Item
from primeter.domain.provisional import is_zoneless

_FEWEST_POSTS, _FEWEST_DAYS = 50, 14
_SHORTEST_NIGHT, _LONGEST_NIGHT = 5, 12  # hours; a longer silence hides where the night lies in it
_QUIET_SHARE = 0.04  # of the posts may fall in the night
_MIDDLE_OF_SLEEP = 4  # o'clock, for a typical adult
_BUSY_HOURS = 3
_HALF_SURE = 100
_EXPLICITNESS, _RARITY = 0.6, 0.2


def routine(recent: Sequence[Item]) -> Iterator[Inference]:
    timed = [(item.created_at, item) for item in recent if item.created_at and not is_zoneless(item.id)]
    if len(timed) < _FEWEST_POSTS or len({time.date() for time, _ in timed}) < _FEWEST_DAYS:
        return
    by_hour = Counter(time.hour for time, _ in timed)

    def posts(start: int, hours: int) -> int:
        return sum(by_hour[(start + step) % 24] for step in range(hours))

    stretches = ((hours, -posts(start, hours), start) for start in range(24) for hours in range(_SHORTEST_NIGHT, 24))
    quiet = [stretch for stretch in stretches if -stretch[1] <= _QUIET_SHARE * len(timed)]
    if not quiet:
        return
    hours, _, start = max(quiet)
    busiest = max(range(24), key=lambda hour: posts(hour, _BUSY_HOURS))
    day = f"quiet {_clock(start, hours)} and busiest {_clock(busiest, _BUSY_HOURS)} UTC"
    reason = f"Your posting times show your day: {day}."
    if hours <= _LONGEST_NIGHT:
        offset = (round(_MIDDLE_OF_SLEEP - start - hours / 2) + 11) % 24 - 11
        reason += f" That suggests a time zone near UTC{offset:+d}."
    sure = len(timed) / (len(timed) + _HALF_SURE)
    yield Inference(
        "routine",
        Finding(
            Category.LOCATION,
            Subject.SELF,
            sure,
            reason,
            facet=Facet.ROUTINE,
            explicitness=_EXPLICITNESS,
            rarity=_RARITY,
        ),
        caveat="It takes the quiet hours for sleep, so shift work or late nights move it by hours.",
        advice="Schedule some posts for other hours.",
        items=tuple(item for _, item in timed),
    )


def _clock(start: int, hours: int) -> str:
    return f"from {start:02}:00 to {(start + hours) % 24:02}:00"
