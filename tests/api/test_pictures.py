import json
from io import BytesIO

from PIL import Image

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


def test_an_own_picture_is_asked_for_once_kept_reduced_and_erased_with_its_post(shared):
    exif, photo = Image.Exif(), BytesIO()
    exif.update({0x0112: 6, 0x013B: "Mira"})
    Image.new("RGB", (3000, 2000), "teal").save(photo, "JPEG", exif=exif)
    shared.api.put(ACCOUNT, json={})
    [slot] = see(shared, "https://pbs.twimg.com/media/a.jpg?sig=1")
    assert see(shared, "https://pbs.twimg.com/media/a.jpg?sig=2") == {slot: "https://pbs.twimg.com/media/a.jpg?sig=2"}
    assert send(shared, slot, photo.getvalue()[:5000]).status_code == send(shared, slot, b"<svg/>").status_code == 400
    assert send(shared, slot, photo.getvalue()).is_success
    assert see(shared, "https://pbs.twimg.com/media/a.jpg?sig=3") == {}

    assert shared.api.get(ACCOUNT).json()["leaks"][0]["picture"] == int(slot)
    kept = Image.open(BytesIO(shared.api.get(f"{ACCOUNT}/pictures/{slot}").content))
    assert (kept.size, dict(kept.getexif())) == ((683, 1024), {})

    shared.api.post(f"{ACCOUNT}/captures", json={"body": '{"data": {"delete_tweet": {}}}', "target": "1"})
    assert (
        shared.api.get(f"{ACCOUNT}/pictures/{slot}").status_code
        == send(shared, slot, photo.getvalue()).status_code
        == 404
    )
