"""What the analyser saw in one photo or video, whoever posts it and wherever."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from typing import BinaryIO

from primeter.domain.face import Face
from primeter.domain.finding import Finding, Unchecked


@dataclass(frozen=True, slots=True)
class Photo:
    width: int = 0
    """Upright. Both sides are 0 for a file that could not be read."""
    height: int = 0
    video: bool = False
    sampled: bool = False
    """Whether it has frames that were not looked at. What was found may move in those, so it has no box."""
    findings: tuple[Finding, ...] = ()
    """Without those of its faces, which depend on whose they are."""
    unchecked: tuple[Unchecked, ...] = ()
    unchecked_metadata: tuple[Unchecked, ...] = ()
    """Text and attachments that a safer copy leaves out. They count only where viewers get the file itself."""
    faces: tuple[Face, ...] = ()
    """The largest first."""
    scene: str = ""
    """Its everyday category."""
    embedding: bytes = b""
    """The image encoder's, of unit length, in float16."""
    fingerprint: bytes = b""
    """Finds the same picture again after resizing, cropping or a filter."""
    taken_at: datetime | None = None
    """By the camera's clock, which seldom tells its time zone."""
    thumbnail: bytes = b""
    """A small WebP without metadata."""
    digest: str = ""
    """Of the file's bytes."""


def digest_of(file: BinaryIO) -> str:
    """Leaves the file at its start."""
    digest = hashlib.sha256()
    file.seek(0)
    while chunk := file.read(2**20):
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()
