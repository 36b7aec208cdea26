"""The whole text of long posts, which an archive keeps apart and without the post's id."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any

from primeter.domain.item import Item
from primeter.domain.reading import Skipped
from primeter.sources.tree import dig, need, nodes_at, text_at
from primeter.sources.x.post import expand_links, parse_time

_ADDRESSEES = re.compile(r"^(@\w+ )+")
_SAME_OPENING = 20


def read_note(record: Any) -> tuple[datetime, str]:
    note = dig(record, "noteTweet")
    text = expand_links(need(text_at(note, "core.text"), "text"), nodes_at(note, "core.urls"))
    return parse_time(need(text_at(note, "createdAt"), "date")).replace(microsecond=0), text


def with_notes(posts: list[Item], notes: list[tuple[datetime, str]], skipped: list[Skipped]) -> list[Item]:
    """A note belongs to a post of the same second. A thread has several in one second, so their openings decide."""
    if not notes:
        return posts
    by_second: defaultdict[datetime | None, list[Item]] = defaultdict(list)
    for post in posts:
        if post.text is not None:
            by_second[post.created_at].append(post)
    whole: dict[str, str] = {}
    for second, text in notes:
        near = [post for step in (0, -1, 1) for post in by_second.get(second + timedelta(seconds=step), ())]
        alike = [(_shared_opening(post, text), post) for post in near if post.id not in whole]
        fitting = [(shared, post) for shared, post in alike if post.created_at == second or shared >= _telling(post)]
        if fitting:
            whole[max(fitting, key=lambda pair: pair[0])[1].id] = text
        else:
            skipped.append(Skipped(f"the long post of {second:%Y-%m-%d %H:%M}", "No post of that time begins like it."))
    return [replace(post, text=whole[post.id], gaps=None) if post.id in whole else post for post in posts]


def _telling(post: Item) -> int:
    return min(_SAME_OPENING, max(1, len((post.text or "").partition("…")[0])))


def _shared_opening(post: Item, text: str) -> int:
    pairs = zip(_ADDRESSEES.sub("", post.text or ""), _ADDRESSEES.sub("", text), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
