"""Invented data in the shapes that Instagram uses."""

import base64
import html
import json
from datetime import UTC, datetime, timedelta

NOON = int(datetime(2025, 3, 4, 12, 0, 37, tzinfo=UTC).timestamp())
DAY = 86_400
GRID = "xdt_api__v1__feed__user_timeline_graphql_connection"
MEDIA = "your_instagram_activity/media"
PROFILE = "personal_information/personal_information/personal_information"
JPEG, MP4 = b"\xff\xd8\xff\xe0\0\x10JFIF\0\1", b"\0\0\0\x18ftypmp42"


def user(id, handle, private=False):
    return {"pk": id, "id": id, "username": handle, "full_name": handle.title(), "is_private": private}


LUCIA, VECINO = user("4001", "lucia.mar"), user("5001", "vecino")


def code(id):
    return base64.urlsafe_b64encode(int(id).to_bytes(9)).decode().lstrip("A")


def post(id, text, author=LUCIA, time=NOON, **fields):
    sizes = [("square", 1080, 1080), ("whole", 1080, 1350), ("small", 240, 300)]
    candidates = [{"url": f"https://scontent.cdninstagram.com/{n}.jpg", "width": w, "height": h} for n, w, h in sizes]
    return {
        "pk": id,
        "id": f"{id}_{author['pk']}",
        "code": code(id),
        "media_type": 1,
        "taken_at": time,
        "caption": text and {"pk": "17", "text": text, "created_at": time, "user": author},
        "user": author,
        "image_versions2": {"candidates": candidates},
        "like_count": 3,
        "location": None,
        "usertags": None,
        "audience": None,
    } | fields


def grid(*posts, more=True):
    return {"data": {GRID: {"edges": [{"node": each} for each in posts], "page_info": {"has_next_page": more}}}}


def feed(*posts):
    return {"data": {"xdt_api__v1__feed__timeline__connection": {"edges": [{"node": {"media": p}} for p in posts]}}}


def profile(owner=LUCIA, bio="Ceramista", **fields):
    return {"data": {"user": owner | {"biography": bio, "follower_count": 120, "media_count": 7} | fields}}


def comment(id, text, author=LUCIA):
    return {"pk": id, "text": text, "created_at": NOON, "user": author}


def script_blocks(viewer, token, **responses):
    defined = [["PolarisViewer", [], {"id": viewer["id"], "data": viewer}, 1], ["LSD", [], {"token": token}, 2]]
    cached = [
        ["RelayPrefetchedStreamCache", "next", [], [f"adp_{name}RelayPreloader_1", {"__bbox": {"result": result}}]]
        for name, result in responses.items()
    ]
    block = json.dumps({"require": [["ScheduledServerJS", "handle", None, [{"define": defined, "require": cached}]]]})
    return '<script type="application/json" data-sjs>' + block.replace("<", "\\u003c") + "</script>"


def escaped(document):
    """As Meta's exports are written: each byte of UTF-8 is a character of its own."""
    return json.dumps(json.loads(json.dumps(document, ensure_ascii=False).encode().decode("latin-1")), indent=1)


def medium(title="", time=NOON, uri="media/posts/202503/17.jpg", **exif):
    metadata = {"photo_metadata": {"exif_data": [exif]}} if exif else {}
    return {"uri": uri, "creation_timestamp": time, "title": title, "media_metadata": metadata}


def record(*details, **more):
    return {"media": [medium(*details, **more)]}


def table(values, time=None):
    cells = {label: {"value": value, "timestamp": 0} for label, value in values.items()}
    return {"string_map_data": cells | ({"Hora": {"timestamp": time}} if time else {})}


def listed(href, value="", time=NOON, title=""):
    return {"title": title, "string_list_data": [{"href": href, "value": value, "timestamp": time}]}


def follower(handle, time=NOON):
    return listed(f"https://www.instagram.com/{handle}", handle, time)


def export(posts, handle="lucia.mar", private=False, **files):
    """Further files are given by name, without their folder."""
    details = table({"Username": handle, "Name": "Lucía Mar", "Bio": "Ceramista", "Private Account": str(private)})
    documents = {f"{PROFILE}.json": {"profile_user": [details]}, f"{MEDIA}/posts_1.json": posts}
    documents |= {f"your_instagram_activity/{name}/{name}.json": content for name, content in files.items()}
    return {path: escaped(content) for path, content in documents.items()} | {"media/posts/202503/17.jpg": JPEG}


def card(body, heading="", date=""):
    head = heading and f'<h2 class="_3-95 _a6-h _a6-i">{html.escape(heading)}</h2>'
    return f'<div class="pam _a6-g">{head}<div class="_a6-p">{body}</div><div class="_3-94 _a6-o">{date}</div></div>'


def rows(values):
    cells = (f'<td class="_2pin _a6_q">{label}<div><div>{value}</div></div></td>' for label, value in values.items())
    return "<table>" + "".join(f"<tr>{cell}</tr>" for cell in cells) + "</table>"


def shown(time):
    """In Spanish, to the minute, and eight hours behind UTC."""
    local = datetime.fromtimestamp(time, UTC) - timedelta(hours=8)
    month = ["ene", "feb", "mar", "abr", "may", "jun", "jul", "ago", "sept", "oct", "nov", "dic"][local.month - 1]
    return f"{month}. {local:%d, %Y} {local.hour % 12 or 12}:{local:%M} {'am' if local.hour < 12 else 'pm'}"


def post_card(text, time=NOON, details=""):
    return card(f'<a href="#"><img src="media/posts/202503/17.jpg" /></a>{details}', text, shown(time))


def html_page(*cards):
    return f'<html><head><meta charset="utf-8" /></head><body><main class="_a706">{"".join(cards)}</main></body></html>'


def html_export(*cards):
    details = rows({"Nombre de usuario": "lucia.mar", "Presentación": "Ceramista", "Cuenta privada": "True"})
    pages = {f"{PROFILE}.html": html_page(card(details)), f"{MEDIA}/posts_1.html": html_page(*cards)}
    return pages | {"media/posts/202503/17.jpg": JPEG}
