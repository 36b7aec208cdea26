"""The photos of recent drafts. Only what was seen in them is remembered, and only in memory."""

import threading
from dataclasses import replace
from typing import BinaryIO

from primeter.analysis.photo.analyser import PhotoAnalyser
from primeter.domain.finding import Unchecked
from primeter.domain.photo import Photo, digest_of

_MOST = 256
UNSEEN = Photo(unchecked=(Unchecked("photos and videos", "Primeter did not see them: attach them again."),))


class DraftPhotos:
    def __init__(self, analyser: PhotoAnalyser) -> None:
        self._analyser = analyser
        self._lock = threading.Lock()
        self._recent: dict[str, tuple[str, Photo]] = {}

    def analyse(self, file: BinaryIO) -> Photo:
        digest, version = digest_of(file), self._analyser.version
        made_by, photo = self._recent.get(digest, (None, UNSEEN))
        if made_by != version or photo.unchecked:  # a second try may get further
            photo = replace(self._analyser.analyse(file), digest=digest, thumbnail=b"")
        with self._lock:
            self._recent.pop(digest, None)
            self._recent[digest] = version, photo
            if len(self._recent) > _MOST:
                del self._recent[next(iter(self._recent))]
        return photo

    def recall(self, digest: str) -> Photo:
        return self._recent.get(digest, (None, UNSEEN))[1]
