"""What a network has to provide."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from primeter.domain.account import Network
from primeter.domain.reading import ArchiveReading, Capture, PageReading
from primeter.sources.volume import Volume


@dataclass(frozen=True, slots=True)
class Source:
    read_page: Callable[[Capture, str], PageReading]
    """Yields the items of the owner with the given id, and nobody else's."""
    find_owner: Callable[[str, str], str | None]
    """The stable id that a body gives for a handle."""
    read_archive: Callable[[Volume], ArchiveReading]
    marks: re.Pattern[str]
    """Paths, in lower case, that occur in this network's archives and in no other's."""
    anchor: re.Pattern[str]
    """The path that occurs once in an archive, however many zips it came in."""


def source_of(network: Network) -> Source:
    source: Source = import_module(f"primeter.sources.{network}").SOURCE
    return source
