"""The files in an archive that an item's pictures name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from primeter.domain.item import Item, Picture
from primeter.sources.volume import Entry, Volume

_MEDIA = re.compile(r"(?<!\.js)(?<!\.json)(?<!\.html)$")
_X_VIDEO = re.compile(r"(?:^|/)tweets?_media/(\d+)-[^/]+\.mp4$")


class MediaFiles:
    def __init__(self, volume: Volume) -> None:
        self._by_stem: defaultdict[str, list[Entry]] = defaultdict(list)
        self._videos: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in volume.matching(_MEDIA):
            self._by_stem[_stem(entry.name)].append(entry)
            if found := _X_VIDEO.search(entry.path):
                self._videos[found[1]].append(entry)

    def of(self, item: Item) -> Iterator[tuple[Picture, Entry]]:
        """Those that are there. X puts the item's id before each name, and links a video by its cover picture."""
        videos = iter(self._videos.get(item.id, ()))
        for picture in item.pictures or ():
            path = picture.source.lower()
            stem = _stem(path.rpartition("/")[2])
            named = self._by_stem.get(f"{item.id}-{stem}") or self._by_stem.get(stem, [])
            nearest = max(named, key=lambda entry: _shared_ending(entry.path, path), default=None)
            if entry := (next(videos, None) if picture.video else None) or nearest:
                yield picture, entry


def _stem(name: str) -> str:
    return name.rpartition(".")[0] or name


def _shared_ending(one: str, other: str) -> int:
    """A record's path may start above or below where the zip does."""
    pairs = zip(reversed(PurePosixPath(one).parts), reversed(PurePosixPath(other).parts), strict=False)
    return sum(ours == theirs for ours, theirs in pairs)
