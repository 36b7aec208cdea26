"""Synthetic pages, responses and archives in Flickr's formats."""

import io
import json
from urllib.parse import quote

from PIL import ExifTags, Image

ME, OTHER = "1001@N01", "2001@N02"
ALIASES = {ME: "mira", OTHER: "neighbour"}
POSTED = 1772366400  # 2026-03-01 12:00 UTC
TORONTO = (43.642567, -79.387054)


def ok(**members):
    return members | {"stat": "ok"}


def flags(public=0, friend=0, family=0, **more):
    return {"ispublic": public, "isfriend": friend, "isfamily": family, **more}


def listed(id, title, owner=ME, **extras):
    """A photo in a list."""
    return {"id": id, "owner": owner, "secret": "abcd123456", "server": "65535", "title": title} | flags(1) | extras


def photos(*members, page=1, pages=1):
    return ok(photos={"page": page, "pages": str(pages), "photo": list(members)})


def info(id, title, *, owner=ME, description="", tags=(), at=None, **more):
    """`photos.getInfo`. Each tag is (author, text)."""
    photo = listed(id, {"_content": title}, {"nsid": owner, "path_alias": ALIASES[owner]})
    photo |= {"description": {"_content": description}, "visibility": flags(1), "dates": {"posted": str(POSTED)}}
    photo |= {"tags": {"tag": [{"author": author, "raw": raw} for author, raw in tags]}, "people": {"haspeople": 0}}
    if at:
        photo |= {"location": {"latitude": at[0], "longitude": at[1], "accuracy": 16}}
        photo |= {"geoperms": flags(1, iscontact=0)}
    return ok(photo=photo | more)


def comment(id, text, author=ME):
    return {"id": f"6065-1-{id}", "author": author, "datecreate": str(POSTED), "_content": text}


def export(shown, *, encoded=False, ended=False, more=None):
    """A page's models. Each photo has `id` and `title`, and may have `description`, `owner`, `privacy` and `geo`."""

    def model(registry, **fields):
        fields = {name: quote(v) if encoded and isinstance(v, str) else v for name, v in fields.items()}
        return {"data": {"_flickrModelRegistry": f"{registry}-models", **fields}, "exportMetaType": "model"}

    def photo(id, title, description="", owner=ME, **_):
        sizes = {"data": {"l": {"data": {"url": f"//live.staticflickr.com/65535/{id}_abcd123456_b.jpg"}}}}
        owner = {"data": f"~{list(ALIASES).index(owner)}", "exportMetaType": "model"}
        stats = model("photo-stats", id=id, datePosted=str(POSTED))
        return model("photo", id=id, title=title, description=description, owner=owner, sizes=sizes, stats=stats)

    page_list = {"data": {"_data": [photo(**each) for each in shown], "fetchedEnd": ended}}
    main = {
        "photostream-models": [model("photostream", id=ME, photoPageList=page_list)],
        "person-models": [
            model("person", id=id, pathAlias=a, realname=f"{a.title()} Holm") for id, a in ALIASES.items()
        ],
        "person-contacts-count-models": [model("person-contacts-count", id=ME, followerCount=40, followingCount=12)],
        "photo-privacy-models": [
            model("photo-privacy", id=each["id"], **each.get("privacy", {"isPublic": True})) for each in shown
        ],
        "photo-geo-models": [model("photo-geo", id=each["id"], **each["geo"]) for each in shown if "geo" in each],
    }
    main |= {f"{registry}-models": [model(registry, **fields)] for registry, fields in (more or {}).items()}
    return {"legend": [["person-models", str(n), "data"] for n in range(len(ALIASES))], "main": main}


def script(models):
    data = json.dumps(models).replace("<", "\\u003c")
    return f'window.initialise = {{\nmodelExport: {data},\nauth: {{"csrf": "never-forwarded"}},\n}};'


def page(models):
    return f"<!doctype html><title>modelExport: {{</title><script class='modelExport'>{script(models)}</script>"


def record(id, title, *, alias="mira", at=None, **fields):
    """A photo as an archive describes it."""
    geo = [{"latitude": str(round(at[0] * 1e6)), "longitude": str(round(at[1] * 1e6)), "accuracy": "16"}] if at else []
    return {
        "id": id,
        "name": title,
        "description": "",
        "count_faves": "0",
        "date_imported": "2026-03-01 12:00:00",
        "photopage": f"https://www.flickr.com/photos/{alias}/{id}/",
        "original": f"https://live.staticflickr.com/65535/{id}_abcd123456_o.jpg",
        "geo": geo,
        "privacy": "public",
        **{name: [] for name in ("albums", "tags", "people", "notes", "comments")},
        **fields,
    }


def account_data(records, *, owner=ME, profile=None, **lists):
    """Its files by path. `lists` are further files, such as `faves=[...]`."""
    files = {"account_profile": {"nsid": owner, "path_alias": ALIASES[owner], "screen_name": "M", **(profile or {})}}
    files |= {f"photo_{each['id']}": each for each in records}
    for name, members in lists.items():
        files[name if name == "albums" else f"{name}_part001"] = {name.removeprefix("photos_"): members}
    return {f"{name}.json": json.dumps(value, indent=1, ensure_ascii=False) for name, value in files.items()}


def picture(at=None, format="JPEG"):
    exif = Image.Exif()
    if at:
        north, east = ((int(abs(d)), int(abs(d) * 60 % 60), round(abs(d) * 3600 % 60, 4)) for d in at)
        exif[ExifTags.IFD.GPSInfo] = {1: "NS"[at[0] < 0], 2: north, 3: "EW"[at[1] < 0], 4: east}
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), format, exif=exif.tobytes())
    return file.getvalue()


def originals(*ids):
    return {f"dsc_0026_{id}_o.jpg": picture() for id in ids}
