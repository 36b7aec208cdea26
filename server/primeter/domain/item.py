"""One thing that a person published or did."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Literal

from primeter.domain.account import Account
from primeter.domain.audience import Audience


class Kind(StrEnum):
    POST = "post"
    REPLY = "reply"
    REPOST = "repost"
    LIKE = "like"
    PROFILE = "profile"
    FRIEND = "friend"

    @property
    def echoes(self) -> bool:
        """Whether the words are someone else's."""
        return self in (Kind.LIKE, Kind.REPOST)

    def key(self, item_id: str) -> str:
        """Unique within an account: a like has the id of the post liked, which may be one's own."""
        return item_id if self in (Kind.POST, Kind.REPLY, Kind.REPOST) else f"{self}:{item_id}"


class ProfileField(StrEnum):
    NAME = "name"
    HANDLE = "handle"
    LOCATION = "location"
    HOMETOWN = "hometown"
    COUNTRY = "country"
    ADDRESS = "address"
    WEBSITE = "website"
    BIRTHDAY = "birthday"
    EMAIL = "email"
    PHONE = "phone"
    WORKPLACE = "workplace"
    EDUCATION = "education"
    RELATIONSHIP = "relationship"
    FAMILY = "family"
    RELIGION = "religion"
    POLITICS = "politics"
    INTERESTED_IN = "interested_in"


@dataclass(frozen=True, slots=True)
class Place:
    name: str = ""
    latitude: float | None = None
    longitude: float | None = None
    exact: bool = False
    """Whether the coordinates are where the person stood, and not the middle of a town or venue."""


@dataclass(frozen=True, slots=True)
class Picture:
    source: str
    """A URL, or a path inside an archive."""
    description: str = ""
    """The author's own alt text."""
    video: bool = False


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    """The network's id or, where a source has none, `provisional_id(name)`."""
    name: str = ""


@dataclass(frozen=True, slots=True)
class Held:
    """What an archive shows that the site holds about an item and that viewers do not see."""

    places: tuple[Place, ...] = ()
    ip_addresses: tuple[str, ...] = ()
    fields: Mapping[ProfileField, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Gap:
    """Something that viewers see and this source does not carry. It stays unchecked until another fills `part`.

    An item with both text and a gap in its text has only the first lines of it.
    """

    part: Literal["text", "place", "pictures", "people", "fields"] | None
    what: str
    why: str


@dataclass(frozen=True, slots=True)
class Item:
    """None means "this page or archive does not say"; an empty value means "there is none".

    A profile has the account's id and its bio as text. A like has the id of the post liked, and a
    friend the other person's id. Where an archive has no ids, `provisional_id` stands in.
    """

    id: str
    kind: Kind
    text: str | None = None
    created_at: datetime | None = None
    audience: Audience | None = None
    url: str | None = None
    expires_at: datetime | None = None
    archived: bool | None = None
    """Put away by its author. It is apart from `audience`, which applies again once the item is put back."""
    on_profile: bool | None = None
    """Known to be among the posts that the profile lists, so that a scan of it can miss the item."""
    likes: int | None = None
    reposts: int | None = None
    place: Place | None = None
    pictures: tuple[Picture, ...] | None = None
    people: tuple[Person, ...] | None = None
    """Tagged, answered or befriended. They serve visibility and trust alone."""
    fields: Mapping[ProfileField, str] = field(default_factory=dict)
    held: Held | None = None
    gaps: tuple[Gap, ...] | None = None
    original: str | None = None
    """The id of the post that a repost repeats."""
    echo: str | None = field(default=None, repr=False)
    """The liked or reposted text. It is analysed in memory and never stored."""

    @property
    def key(self) -> str:
        return self.kind.key(self.id)

    def audience_on(self, account: Account) -> Audience:
        return Audience.ONLY_ME if self.archived else self.audience or account.audience or Audience.UNKNOWN


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """A post deleted, a like or repost undone, a friend removed or blocked."""

    id: str
    kind: Kind
    by_original: bool = False
    """Whether `id` names the post that was reposted, not the repost."""
    final: bool = False
    """The id can never come back, so it holds however old the archive that reports it."""
