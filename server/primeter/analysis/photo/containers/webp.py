"""WebP: RIFF chunks, of which the first says which others there are (RFC 9649)."""

import struct
from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

from primeter.analysis.photo.containers.blocks import Blocks, Kept, exactly, parts

_FRAME = frozenset({b"ALPH", b"VP8 ", b"VP8L"})
_PICTURE = _FRAME | {b"ICCP", b"ANIM"}
_FRAME_HEADER = 16
_HAS_EXIF, _HAS_XMP = 0x08, 0x04


def read(file: BinaryIO) -> Blocks:
    blocks = Blocks()
    for kind, size in _chunks(file, 12, _end(file)):
        if kind == b"EXIF":
            blocks.add_exif(blocks.take(file, size))
        elif kind in (b"XMP ", b"XMP\0"):
            blocks.xmp.append(blocks.take(file, size))
    return blocks


def strip(file: BinaryIO, out: BinaryIO, kept: Kept) -> None:
    chunks, fresh = [], b""
    for kind, size in _chunks(file, 12, _end(file)):
        if kind == b"VP8X":  # without which there was no metadata, and so none to keep
            body = exactly(file, 10)
            flags = body[0] & ~(_HAS_EXIF | _HAS_XMP) | _HAS_EXIF * bool(kept.exif) | _HAS_XMP * bool(kept.xmp)
            chunks.append(_chunk(kind, bytes([flags]) + body[1:]))
            fresh = b"".join(_chunk(*pair) for pair in ((b"EXIF", kept.exif), (b"XMP ", kept.xmp)) if pair[1])
        elif kind == b"ANMF":
            chunks.append(_chunk(kind, _frame(exactly(file, size))))
        elif kind in _PICTURE:
            chunks.append(_chunk(kind, exactly(file, size)))
    out.write(_chunk(b"RIFF", b"".join([b"WEBP", *chunks, fresh])))


def _frame(body: bytes) -> bytes:
    file = BytesIO(body)
    inner = _chunks(file, _FRAME_HEADER, len(body))
    return body[:_FRAME_HEADER] + b"".join(_chunk(kind, exactly(file, size)) for kind, size in inner if kind in _FRAME)


def _end(file: BinaryIO) -> int:
    file.seek(4)
    return int.from_bytes(exactly(file, 4), "little") + 8


def _chunks(file: BinaryIO, position: int, end: int) -> Iterator[tuple[bytes, int]]:
    for _ in parts():
        if position + 8 > end:
            return
        file.seek(position)
        kind, size = struct.unpack("<4sI", exactly(file, 8))
        yield kind, size
        position += 8 + size + size % 2


def _chunk(kind: bytes, body: bytes) -> bytes:
    return kind + len(body).to_bytes(4, "little") + body + bytes(len(body) % 2)
