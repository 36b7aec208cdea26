"""The profile as pages show it: its header, the intro card, the About tabs and the card that opens over a name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from primeter.domain.account import Account, Network
from primeter.domain.audience import Audience
from primeter.domain.item import Item, Kind, Picture, ProfileField
from primeter.sources.facebook.audience import audience_of
from primeter.sources.facebook.counts import count_in
from primeter.sources.facebook.graph import Graph, joined, number_in
from primeter.sources.tree import Node, count_at, nodes_at, text_at, walk

PROFILE_URL = "https://www.facebook.com/me/about"
SECTION = re.compile(r"profile_(?:field|tile)_section:(\d+):")
HEADER_FIELDS = frozenset({"profilePicLarge", "profile_intro_card", "profile_social_context", "timeline_context_items"})

_MOST_FRIENDS = 5000
_BIO = "bio"
_TYPES = {
    _BIO: "bio about_me",
    ProfileField.LOCATION: "current_city",
    ProfileField.HOMETOWN: "hometown",
    ProfileField.ADDRESS: "address",
    ProfileField.WEBSITE: "website",
    ProfileField.BIRTHDAY: "birthday",
    ProfileField.EMAIL: "profile_email email",
    ProfileField.PHONE: "profile_phone phone other_phone",
    ProfileField.WORKPLACE: "work",
    ProfileField.EDUCATION: "education college high_school",
    ProfileField.RELATIONSHIP: "relationship",
    ProfileField.FAMILY: "family",
    ProfileField.RELIGION: "religion",
    ProfileField.POLITICS: "politics",
    ProfileField.INTERESTED_IN: "interested_in",
}
_TYPE_AT = ("field_type", "profile_field_type", "timeline_context_list_item_type")
_HANDLE = re.compile(r"https?://[\w.]*facebook\.com/(?!profile\.php)(?!\d+/?$)([\w.-]+)/?$")
_WHOLE_DATE = re.compile(r"(?=.*(?<!\d)\d\d?(?!\d))(?=.*(?<!\d)(19|20)\d\d(?!\d))")


class _Line(NamedTuple):
    field: str
    value: str
    audience: Audience | None = None


def handle_in(url: str | None) -> str | None:
    found = _HANDLE.match(url or "")
    return found[1] if found else None


def read_account(graph: Graph, owner: str) -> Account:
    user = joined(graph.parts.get(owner, []))
    friends = _count(user, "friends|friends_all")
    return Account(
        Network.FACEBOOK,
        owner,
        handle=handle_in(text_at(user, "url", "profile_url")),
        name=text_at(user, "name"),
        followers=_count(user, "followers"),
        friends=friends and min(friends, _MOST_FRIENDS),
    )


def read_profile(graph: Graph, account: Account) -> Item | None:
    user = joined(graph.parts.get(account.id, []))
    sections = [parts for node_id, parts in graph.parts.items() if number_in(node_id, SECTION) == account.id]
    lines = list(_lines([sections, user.get("profile_intro_card"), user.get("profile_status")], user))
    if not lines and HEADER_FIELDS.isdisjoint(user):
        return None
    values: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for line in lines:
        # A field that only the person sees is empty to everyone else.
        values[line.field]["" if line.audience is Audience.ONLY_ME else line.value] = None
    shown = {field: "\n".join(filter(None, each)) for field, each in values.items()}
    names = {ProfileField.NAME: account.name, ProfileField.HANDLE: account.handle}
    pictures = filter(None, [text_at(user, "profilePicLarge.uri"), text_at(user, "cover_photo.photo.image.uri")])
    # Each field has its own audience, and an item has one.
    mixed = any(line.audience not in (None, Audience.PUBLIC, Audience.ONLY_ME) for line in lines)
    return Item(
        account.id,
        Kind.PROFILE,
        text=shown.pop(_BIO, None),
        audience=Audience.UNKNOWN if mixed else Audience.PUBLIC,
        url=PROFILE_URL,
        fields={field: name for field, name in names.items() if name} | {ProfileField(f): v for f, v in shown.items()},
        pictures=tuple(map(Picture, pictures)) if "profilePicLarge" in user else None,
        # An export cannot tell who sees the contact details, and this does.
        gaps=() if ProfileField.EMAIL in shown or ProfileField.PHONE in shown else None,
    )


def _count(user: Node, tabs: str) -> int | None:
    """The words are translated, but the link beside a count names its tab."""
    for entry in nodes_at(user, "profile_social_context.content"):
        if re.search(rf"(/|sk=)({tabs})/?($|[?&])", text_at(entry, "uri") or ""):
            return count_in(text_at(entry, "text.text") or "")
    return None


def _lines(roots: list[object], user: Node) -> Iterator[_Line]:
    repeats: set[int] = set()
    for node in walk(roots):
        if bio := text_at(node, "profile_status_text.text", "bio.text"):
            yield _Line(_BIO, bio)
        kind = (text_at(node, *_TYPE_AT) or "").lower().removeprefix("intro_card_")
        field = next((field for field, kinds in _TYPES.items() if kind in kinds.split()), None)
        if field and id(node) not in repeats:
            # A field's renderer repeats it, without its audience.
            repeats.update(map(id, walk(node)))
            for title in nodes_at(node, "short_title", "title", "renderer.context_item.title"):
                yield _Line(field, _value(field, title), audience_of([node]))
    # The card's lines have no type. A whole date that links to nobody is a birthday.
    for line in nodes_at(user, "timeline_context_items.nodes"):
        text = text_at(line, "title.text") or ""
        if _WHOLE_DATE.match(text) and not nodes_at(line, "title.ranges"):
            yield _Line(ProfileField.BIRTHDAY, text, Audience.UNKNOWN)


def _value(field: str, title: Node) -> str:
    """In a translated sentence such as "Bor i Bergen", the link is the value."""
    text, links = text_at(title, "text") or "", nodes_at(title, "ranges")
    if not links or field in (_BIO, ProfileField.RELATIONSHIP):
        return text
    start = count_at(links[0], "offset") or 0
    return text[start : start + (count_at(links[0], "length") or 0)] or text
