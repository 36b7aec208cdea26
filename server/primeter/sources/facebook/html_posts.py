"""The posts of an HTML export. Its dates are in the account's language and in a time zone that it does not name."""

import re
from datetime import UTC, datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from primeter.domain.account import Network
from primeter.domain.errors import UnreadableError
from primeter.domain.item import Gap, Item, Kind, Picture
from primeter.domain.provisional import zoneless_id
from primeter.domain.reading import Skipped
from primeter.sources.datafile import MAX_DOCUMENT_BYTES
from primeter.sources.facebook.story import UNSEEN_TEXT
from primeter.sources.meta.html_export import ask_for_json
from primeter.sources.meta.shown_time import shown_time
from primeter.sources.volume import Entry

_EDITED = re.compile(r".{0,40} \d\d?, \d{4},? \d\d?:\d\d:\d\d.{0,6}")
_DETAILS = Gap("place", "any place or people tagged", "An HTML export hides them among its words: ask for JSON.")


def read_html_posts(entry: Entry, skipped: list[Skipped]) -> list[Item]:
    try:
        if entry.size > MAX_DOCUMENT_BYTES:
            raise UnreadableError(ask_for_json(entry.name, Network.FACEBOOK).reason)
        with entry.open() as file:
            page = LexborHTMLParser(file.read())
    except UnreadableError as error:
        skipped.append(Skipped(entry.name, str(error)))
        return []
    for line_break in page.css("br"):
        line_break.replace_with("\n")
    blocks = page.css("._a6-g")
    dated = [(block, date) for block in blocks if (date := block.css_first("._a72d"))]
    posts = [_post(block, time.replace(tzinfo=UTC)) for block, date in dated if (time := shown_time(date.text()))]
    if not posts:
        skipped.append(ask_for_json(entry.name, Network.FACEBOOK))
    elif unread := len(dated) - len(posts) + len(page.css("._a6-g:not(._a6-g *):not(:has(._a72d))")):
        skipped.append(ask_for_json(f"{entry.name}, {unread} of its posts", Network.FACEBOOK))
    return posts


def _post(block: LexborNode, time: datetime) -> Item:
    """The person's words are a plain line. Attachments are nested, and the line that dates an edit is Facebook's."""
    lines = block.css("._2pin > div")
    plain = [line.text() for line in lines if not any(child.tag == "div" for child in line.iter())]
    if not block.css_first("._2pin"):  # unknown markup, in which all but the heading and the date may be theirs
        generated = [line for node in block.css("._a6-h, ._a72d") for line in node.text(separator="\n").splitlines()]
        plain = [line for line in block.text(separator="\n").splitlines() if line not in generated]
    text = "\n".join(line for line in plain if line.strip() and not _EDITED.fullmatch(line))
    pictures = tuple(_picture(medium, text) for medium in block.css("img, video"))
    blank = not text and not pictures
    return Item(
        zoneless_id(time.timestamp(), text),
        Kind.POST,
        text=None if blank else text,
        created_at=time,
        pictures=pictures or None,
        gaps=(UNSEEN_TEXT,) * blank + (_DETAILS,),
    )


def _picture(medium: LexborNode, text: str) -> Picture:
    frame = medium.parent.parent if medium.parent and medium.parent.tag == "a" else medium.parent
    caption = frame.css_first("._3-95") if frame else None
    words = caption.text() if caption else ""
    return Picture(medium.attributes.get("src") or "", "" if words == text else words, video=medium.tag == "video")
