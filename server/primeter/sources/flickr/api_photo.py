"""A photo as the REST API gives it: whole from `photos.getInfo`, or in part in a list."""

from primeter.domain.item import Item, Kind, Place
from primeter.sources.flickr import items
from primeter.sources.flickr.position import place_at
from primeter.sources.flickr.values import audience_at, flag_at, prose_at, time_at
from primeter.sources.tree import Node, count_at, dig, id_at, need, nodes_at, text_at


def read_photo(photo: Node, owner: str) -> Item:
    photo_id = need(id_at(photo, "id"), "id")
    whole = isinstance(dig(photo, "tags"), dict) and dig(photo, "visibility") is not None
    # Others can add tags and notes too, and a list's plain string of tags does not say who did.
    tags = [text_at(tag, "raw", "_content") for tag in nodes_at(photo, "tags.tag") if id_at(tag, "author") == owner]
    notes = [prose_at(note, "_content") for note in nodes_at(photo, "notes.note") if id_at(note, "author") == owner]
    gaps = [items.NO_PEOPLE, items.NO_PICTURE, *([] if whole else [items.NO_TAGS])]
    visibility = next(iter(nodes_at(photo, "visibility")), photo)
    item = Item(
        photo_id,
        Kind.POST,
        text=items.photo_text(photo, notes, tags),
        created_at=time_at(photo, "dates.posted", "dateuploaded", "dateupload"),
        audience=audience_at(visibility, "ispublic", "isfriend", "isfamily"),
        url=items.photo_url(photo_id),
        on_profile=True,
        likes=count_at(photo, "count_faves"),
        pictures=items.pictures_at(_picture_url(photo, photo_id), video=dig(photo, "media") == "video"),
        people=() if flag_at(photo, "people.haspeople") is False else None,
        gaps=tuple(gaps if "description" in photo else [items.NO_DESCRIPTION, *gaps]),
    )
    place = Place() if whole and "location" not in photo else place_at(dig(photo, "location") or photo)
    shown_to = audience_at(dig(photo, "geoperms"), "ispublic", "iscontact", "isfriend", "isfamily") or audience_at(
        photo, "geo_is_public", "geo_is_contact", "geo_is_friend", "geo_is_family"
    )
    return items.placed(item, place, shown_to)


def _picture_url(photo: Node, photo_id: str) -> str | None:
    server, secret = id_at(photo, "server"), id_at(photo, "secret")
    return f"https://live.staticflickr.com/{server}/{photo_id}_{secret}_b.jpg" if server and secret else None
