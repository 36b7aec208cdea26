"""Facebook."""

from primeter.sources.facebook.archive import read_archive
from primeter.sources.facebook.files import ANCHOR, MARKS
from primeter.sources.facebook.page import find_owner, read_page
from primeter.sources.source import Source

SOURCE = Source(read_page, find_owner, read_archive, MARKS, ANCHOR)
