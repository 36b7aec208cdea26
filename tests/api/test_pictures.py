import json
from io import BytesIO

from PIL import Image

from tests.photos.files import jpeg
from tests.photos.scenes import landscape
from tests.product import until
from tests.sites import x

ACCOUNT = "/accounts/x/1001"
ME = x.user("1001", "mira")


def see(server, link):
    media = {"media": [{"media_url_https": link}]}
    posts = [
        x.tweet("1", ME, "Call 07700 900123", entities=media),
        x.tweet("2", x.user("2001", "n"), "", entities=media),
    ]
    return server.api.post(f"{ACCOUNT}/captures", json={"body": json.dumps(x.timeline(posts))}).json()["pictures"]


def send(server, slot, content):
    return server.api.put(
        f"{ACCOUNT}/pictures/{slot}", content=content, headers={"content-type": "application/octet-stream"}
    )


def test_an_own_picture_is_asked_for_once_kept_as_a_thumbnail_and_erased_with_its_post(shared):
    exif, photo = Image.Exif(), BytesIO()
    exif.update({0x0112: 6, 0x013B: "Mira"})
    Image.new("RGB", (3000, 2000), "teal").save(photo, "JPEG", exif=exif)
    shared.api.put(ACCOUNT, json={})
    [slot] = see(shared, "https://pbs.twimg.com/media/a.jpg?sig=1")
    assert see(shared, "https://pbs.twimg.com/media/a.jpg?sig=2") == {slot: "https://pbs.twimg.com/media/a.jpg?sig=2"}
    assert send(shared, slot, photo.getvalue()[:5000]).status_code == send(shared, slot, b"<svg/>").status_code == 400
    assert send(shared, slot, photo.getvalue()).is_success
    assert see(shared, "https://pbs.twimg.com/media/a.jpg?sig=3") == {}

    assert until(lambda: shared.api.get(ACCOUNT).json()["leaks"][0]["picture"]) == int(slot)
    kept = Image.open(BytesIO(shared.api.get(f"{ACCOUNT}/pictures/{slot}").content))
    assert kept.width < kept.height <= 320 and not kept.getexif()

    shared.api.post(f"{ACCOUNT}/captures", json={"body": '{"data": {"delete_tweet": {}}}', "target": "1"})
    assert (
        shared.api.get(f"{ACCOUNT}/pictures/{slot}").status_code
        == send(shared, slot, photo.getvalue()).status_code
        == 404
    )


def test_an_upload_is_checked_copied_and_counted_in_its_draft_and_nothing_is_stored(shared):
    def stored():
        return {path.name: path.read_bytes() for path in shared.home.iterdir() if "store" in path.name}

    placed = jpeg(landscape((640, 480)), position=(43.64, -79.38))
    shared.api.delete(ACCOUNT)  # its score would be noted in the background
    shared.api.post("/photos", content=b"")
    before = stored()
    check = shared.api.post("/photos?network=flickr", content=placed).json()
    assert (check["verdict"]["status"], check["width"], check["remedies"][0]["kind"]) == ("warn", 640, "strip")
    copy = shared.api.post("/photos/copy", content=placed)
    again = shared.api.post("/photos?network=flickr", content=copy.content).json()
    assert (copy.headers["content-type"], again["verdict"]["status"]) == ("image/jpeg", "clear")
    drafts = ({"checked": [check["id"]]}, {"checked": [again["id"]]}, {"checked": ["other"]}, {"photos": 1})
    statuses = [shared.api.post("/check", json=draft).json()["status"] for draft in drafts]
    assert statuses == ["warn", "clear", "incomplete", "incomplete"]
    assert stored() == before


def test_a_bad_upload_is_never_clear_and_a_large_one_is_read_from_the_spool(shared):
    assert shared.api.post("/photos", content=b"<svg/>").json()["verdict"]["status"] == "incomplete"
    for route in ("/photos/preview", "/photos/copy", "/photos/rebuild", "/face"):
        assert shared.api.post(route, content=b"<svg/>").status_code == 400
    small = jpeg(landscape((640, 480)), position=(43.64, -79.38))
    assert shared.api.post("/photos/copy?cover=1,2", content=small).status_code == 400
    large = small + bytes(33 * 2**20)
    assert shared.api.post("/photos", content=large).json()["verdict"]["status"] == "warn"
    assert len(shared.api.post("/photos/copy", content=large).content) < len(small)
