"""The JSON inside an archive's files. Damage is reported, and what came before it is kept."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

import ijson

from primeter.domain.errors import UnreadableError
from primeter.domain.reading import Skipped
from primeter.sources.volume import Entry

MAX_DOCUMENT_BYTES = 128 * 2**20
"""For a file that is parsed whole. Lists are streamed."""

_HEAD_BYTES = 4096
_START = re.compile(rb"[\[{]")
_DAMAGED = "It is cut short or is not JSON: download the archive again."


def records(entry: Entry, skipped: list[Skipped]) -> Iterator[Any]:
    """Each member of a top-level list, or else the one top-level object. A script's `name =` is passed over."""
    try:
        with entry.open() as file:
            if _seek_start(file) == b"[":
                yield from ijson.items(file, "item", use_float=True, buf_size=2**16)
            elif entry.size > MAX_DOCUMENT_BYTES:
                raise UnreadableError(f"It is past the limit of {MAX_DOCUMENT_BYTES >> 20} MB for such a file.")
            else:
                yield json.load(file)
    except UnreadableError as error:
        skipped.append(Skipped(entry.name, str(error)))
    except (ijson.JSONError, ValueError, RecursionError):
        skipped.append(Skipped(entry.name, _DAMAGED))


def _seek_start(file: IO[bytes]) -> bytes:
    start = _START.search(file.read(_HEAD_BYTES))
    if not start:
        raise UnreadableError(_DAMAGED)
    file.seek(start.start())
    return start.group()
