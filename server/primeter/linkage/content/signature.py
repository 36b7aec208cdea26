"""All that linkage keeps of an item. It holds no text and no exact position."""

import struct
from typing import NamedTuple, Self

import numpy as np

WORDS = 12
KEY_WORDS = 6
"""Two texts are compared only if they share two of their rarest so many words."""
WORDING = np.dtype([("words", "<u4", WORDS), ("rarities", "u1", WORDS), ("linked", "?"), ("meaning", "u1", 32)])
"""Hashes of the rarest words, the rarest first and padded with 0; their rarity in tenths of a nat; whether it
has a link or reads as a headline; the signs of random projections of the text's mean word vector."""
WORDING_HEAD = struct.Struct(f"<{WORDS}I{WORDS}B?")
"""All of it but the meaning."""
SCENE_BYTES = 64

_HEAD = struct.Struct("<qQ?HH")
_VISIT = struct.Struct("<hhi")
_SIZES = struct.Struct("<HH")


class Visit(NamedTuple):
    """A square of about a kilometre, on one day."""

    row: int
    column: int
    day: int


class Shot(NamedTuple):
    copy: bytes
    """One byte that is 1 if the picture looks borrowed, as a meme or a default avatar does; then its fingerprint."""
    scene: bytes
    """The signs of random projections of its embedding. Empty for a borrowed picture."""


class Signature(NamedTuple):
    time: int = 0
    """In seconds since 1970, or 0 where unknown."""
    habits: int = 0
    """A bit for each habit of writing that it shows; 0 without text."""
    wording: bytes = b""
    """Empty where the text is too ordinary to tell anything."""
    visits: tuple[Visit, ...] = ()
    shots: tuple[Shot, ...] = ()

    @property
    def key_words(self) -> list[bytes]:
        return [word for (word,) in struct.iter_unpack("4s", self.wording[: 4 * KEY_WORDS]) if any(word)]

    def __bytes__(self) -> bytes:
        head = _HEAD.pack(self.time, self.habits, bool(self.wording), len(self.visits), len(self.shots))
        shots = (_SIZES.pack(*map(len, shot)) + shot.copy + shot.scene for shot in self.shots)
        return b"".join([head, self.wording, *(_VISIT.pack(*visit) for visit in self.visits), *shots])

    @classmethod
    def read(cls, data: bytes) -> Self:
        time, habits, worded, visit_count, shot_count = _HEAD.unpack_from(data)
        start = _HEAD.size + worded * WORDING.itemsize
        at = start + visit_count * _VISIT.size
        visits, shots = tuple(map(Visit._make, _VISIT.iter_unpack(data[start:at]))), []
        for _ in range(shot_count):
            copy, scene = _SIZES.unpack_from(data, at)
            at += _SIZES.size + copy + scene
            shots.append(Shot(data[at - scene - copy : at - scene], data[at - scene : at]))
        return cls(time, habits, data[_HEAD.size : start], visits, tuple(shots))
