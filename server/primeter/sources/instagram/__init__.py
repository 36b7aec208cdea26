"""Instagram."""

from primeter.sources.instagram.archive import read_archive
from primeter.sources.instagram.files import ANCHOR, MARKS
from primeter.sources.instagram.page import find_owner, read_page
from primeter.sources.source import Source

SOURCE = Source(read_page, find_owner, read_archive, MARKS, ANCHOR)
