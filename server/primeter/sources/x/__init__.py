"""X, formerly Twitter."""

from primeter.sources.source import Source
from primeter.sources.x.archive import ANCHOR, MARKS, read_archive
from primeter.sources.x.page import find_owner, read_page

SOURCE = Source(read_page, find_owner, read_archive, MARKS, ANCHOR)
