"""A post's fields, which pages and every generation of archive spell alike."""

import html
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from primeter.domain.item import Gap, Item, Kind, Person, Picture, Place
from primeter.sources.tree import Node, count_at, dig, id_at, need, nodes_at, text_at

_REPOST = re.compile(r"RT @\w+: ?")
_ELLIPSIS = re.compile(r"…(?: https://\S+)?$")
_CUT_FROM = 260  # X cuts at a word, short of 280 characters
_CUT = Gap("text", "the end of a long post", "Open it on X with the extension on.")


def post_url(post_id: str) -> str:
    return f"https://x.com/i/status/{post_id}"


def read_post(post_id: str, fields: Node, owner: str, *, long_text: str | None = None) -> Item:
    text = need(text_of(fields) if long_text is None else long_text, "text")
    created_at = parse_time(need(text_at(fields, "created_at"), "date"))
    # In an archive this prefix is the only sign of a repost.
    if repost := _REPOST.match(text):
        original = id_at(fields, "retweeted_status.id_str")
        return Item(
            post_id,
            Kind.REPOST,
            created_at=created_at,
            url=post_url(post_id),
            original=original,
            echo=text[repost.end() :],
        )
    is_cut = long_text is None and (
        dig(fields, "truncated") is True or (len(text) >= _CUT_FROM and _ELLIPSIS.search(text))
    )
    media = nodes_at(fields, "extended_entities.media", "entities.media")
    return Item(
        post_id,
        Kind.REPLY if id_at(fields, "in_reply_to_status_id_str", "in_reply_to_status_id") else Kind.POST,
        text=_ELLIPSIS.sub("…", text) if is_cut else text,
        gaps=(_CUT,) if is_cut else None,
        created_at=created_at,
        url=post_url(post_id),
        on_profile=id_at(fields, "community_id_str", "community_id") is None,
        likes=count_at(fields, "favorite_count"),
        reposts=count_at(fields, "retweet_count"),
        place=_place(fields),
        pictures=tuple(map(_picture, media)) or None,
        people=_people(fields, media, owner) or None,
    )


def text_of(fields: Node) -> str | None:
    text = text_at(fields, "full_text", "text")
    if text is None:
        return None
    for medium in nodes_at(fields, "entities.media"):
        text = text.replace(text_at(medium, "url") or "", "")
    return expand_links(html.unescape(text), nodes_at(fields, "entities.urls")).strip()


def expand_links(text: str, links: Iterable[Node]) -> str:
    for link in links:
        short, expanded = text_at(link, "url", "shortUrl"), text_at(link, "expanded_url", "expandedUrl")
        if short and expanded:
            text = text.replace(short, expanded)
    return text


def parse_time(text: str) -> datetime:
    """`Sat Dec 14 04:35:55 +0000 2013`, `2015-08-18 14:56:30 +0000` or ISO 8601, whatever the locale."""
    parsed = datetime.fromisoformat(text.replace(" +", "+")) if text[:1].isdigit() else parsedate_to_datetime(text)
    return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)


def _picture(medium: Node) -> Picture:
    source = text_at(medium, "media_url_https", "media_url") or ""
    return Picture(
        source, text_at(medium, "ext_alt_text") or "", video=dig(medium, "type") in ("video", "animated_gif")
    )


def _place(fields: Node) -> Place | None:
    name = text_at(fields, "place.full_name") or ""
    # `geo` is latitude first and `coordinates` is longitude first.
    point = _point(dig(fields, "geo.coordinates")) or _point(dig(fields, "coordinates.coordinates"))[::-1]
    if point:
        return Place(name, point[0], point[1], exact=True)
    return Place(name) if name else None


def _point(pair: Any) -> tuple[float, ...]:
    return tuple(float(str(degrees)) for degrees in pair) if isinstance(pair, list) and len(pair) == 2 else ()


def _people(fields: Node, media: list[Node], owner: str) -> tuple[Person, ...]:
    tagged = [tag for medium in media for tag in nodes_at(medium, "features.all.tags")]
    named = {
        id_at(each, "id_str", "user_id"): text_at(each, "screen_name")
        for each in nodes_at(fields, "entities.user_mentions") + tagged
    }
    return tuple(Person(person, handle or "") for person, handle in named.items() if person and person != owner)
