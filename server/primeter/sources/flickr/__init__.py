"""Flickr."""

from primeter.sources.flickr.archive import ANCHOR, MARKS, read_archive
from primeter.sources.flickr.page import find_owner, read_page
from primeter.sources.source import Source

SOURCE = Source(read_page, find_owner, read_archive, MARKS, ANCHOR)
