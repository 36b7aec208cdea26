"""The photos and videos that an export's records name."""

import re
from typing import Any

from primeter.domain.errors import UnreadableError
from primeter.domain.item import Picture
from primeter.sources.tree import dig, text_at
from primeter.sources.volume import Entry, Volume

_ANY = re.compile("")
_VIDEO, _PHOTO = (".mp4", ".mov", ".m4v"), (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".gif")
_STILL_BRANDS = (b"hei", b"mif", b"avi")


class Pictures:
    """Files are found by name, since a record's path may start above or below where the zip does."""

    def __init__(self, volume: Volume) -> None:
        self._entries = {entry.name: entry for entry in volume.matching(_ANY)}
        self.missing = 0

    def of(self, medium: Any) -> Picture:
        uri = text_at(medium, "uri") or ""
        name = uri.lower().rpartition("/")[2]
        entry = self._entries.get(name)
        self.missing += bool(uri) and entry is None and not uri.startswith("https:")
        if name.endswith((*_VIDEO, *_PHOTO)):
            video = name.endswith(_VIDEO)
        else:
            video = self._is_video(entry) if entry else dig(medium, "media_metadata.video_metadata") is not None
        return Picture(entry.path if entry else uri, video=video)

    def _is_video(self, entry: Entry) -> bool:
        """Some files have no ending. HEIC and AVIF photos come in the container of MP4."""
        try:
            with entry.open() as file:
                head = file.read(12)
        except UnreadableError:
            self.missing += 1
            return False
        return head[4:8] == b"ftyp" and not head[8:].startswith(_STILL_BRANDS)
