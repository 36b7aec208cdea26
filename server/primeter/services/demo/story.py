"""The invented person's accounts and posts, dated back from today."""

import tomllib
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random
from string import Formatter

from pydantic import BaseModel

_YEARS = 7
_WAKING_HOURS = (7, 8, 8, 10, 12, 13, 15, 17, 18, 19, 20, 20, 21, 21, 22)
_SCATTER = 0.0002  # degrees, about as far as a phone's position wanders


class Post(BaseModel):
    days: int
    text: str
    picture: str = ""
    place: str = ""

    @property
    def time(self) -> datetime:
        random, day = Random(self.text), datetime.now(UTC) - timedelta(self.days)
        return day.replace(hour=random.choice(_WAKING_HOURS), minute=random.randrange(60), second=0, microsecond=0)

    @property
    def id(self) -> str:
        """Far above any that a site has given out."""
        return str(Random(self.text).randrange(8 * 10**18, 9 * 10**18))


class Profile(BaseModel):
    id: str = ""
    handle: str
    name: str
    bio: str
    location: str = ""
    website: str = ""
    avatar: str = ""
    followers: int = 0
    everyday: int = 0
    """How many harmless posts to add."""
    liked: list[str] = []
    posts: list[Post]


class Everyday(BaseModel):
    frames: list[str]
    words: dict[str, list[str]]

    def sentences(self) -> list[str]:
        return [
            frame.format_map(dict(zip(slots, chosen, strict=True)))
            for frame in self.frames
            for slots in [[slot for _, slot, _, _ in Formatter().parse(frame) if slot]]
            for chosen in product(*(self.words[slot] for slot in slots))
        ]


class Story(BaseModel):
    friends: list[str]
    places: dict[str, tuple[float, float]]
    practice: dict[str, str]
    x: Profile
    pseudonym: Profile
    facebook: Profile
    flickr: Profile
    instagram: Profile
    everyday: Everyday

    def position(self, post: Post) -> tuple[float, float] | None:
        if not post.place:
            return None
        (north, east), random = self.places[post.place], Random(post.text)
        return round(random.gauss(north, _SCATTER), 6), round(random.gauss(east, _SCATTER), 6)


def tell() -> Story:
    story = Story.model_validate(tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")))
    random, sentences = Random(0), story.everyday.sentences()
    random.shuffle(sentences)
    for profile in (story.x, story.facebook):
        profile.posts += [
            Post(days=random.randrange(10, _YEARS * 365), text=sentences.pop()) for _ in range(profile.everyday)
        ]
    return story
