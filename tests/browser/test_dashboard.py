"""The page that the server serves, in a browser that has no extension unless the test pairs one."""

import json
import shutil
from base64 import b64decode
from datetime import timedelta
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.driver import accessibility_faults, drop, photograph
from tests.browser.uploading import OWNER, clean, eye_selfie, has_position, located, pixels, portrait
from tests.photos.files import OSLO, exif, saved
from tests.photos.scenes import landscape
from tests.product import PASSPHRASE, until
from tests.sites import flickr, x
from tests.sites.files import write_folder, write_zip

MARKUP = "<img src=x onerror=\"document.title='ran'\"><b>Call</b> me on +44 7700 900123"
POSTS = [x.record("1", "I was diagnosed with bipolar disorder"), x.record("2", MARKUP)]
FOLLOWERS = [{"follower": {"accountId": id}} for id in ("501", "502", "777")]


@pytest.fixture(scope="module")
def chromium(playwright):
    with playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-proxy-server"]) as browser:
        yield browser


@pytest.fixture
def page(chromium):
    """Fails its test on a script error, or on an attempt to load what the server's policy forbids."""
    faults = []
    with chromium.new_context(viewport={"width": 1180, "height": 860}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        yield page
    assert not faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def go(page, section, view=None):
    page.get_by_role("navigation", name="Main").get_by_role("link", name=section).click()
    if view:
        page.get_by_role("navigation", name=section).get_by_role("link", name=view).click()


def picture(name, content):
    return {"name": name, "mimeType": "image/jpeg", "buffer": content}


def inspect(page, name, schemes=("light",)):
    for scheme in schemes:
        page.emulate_media(color_scheme=scheme)
        assert accessibility_faults(page) == []
    photograph(page, f"dashboard-{name}")
    wide = page.viewport_size
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.set_viewport_size(wide)


def test_first_run_tries_posts_and_then_asks_for_a_passphrase(start_server, page):
    server = start_server(passphrase=None)
    page.goto(server.link)
    draft, result = page.get_by_label("Your post"), page.get_by_role("region", name="Result")

    draft.fill("🎉🎉 Call me on ")
    draft.press_sequentially("+44 7700 900123")
    expect(page.locator("mark")).to_have_text("+44 7700 900123")
    expect(result).to_contain_text("High risk")
    expect(result).to_contain_text("Leave the number out")
    assert page.url == f"{server.url}/"
    inspect(page, "first-run", ("dark", "light"))
    page.get_by_label("Only me").check()
    expect(result).to_contain_text("Low risk")
    button(page, "A sunset").click()
    expect(result).to_contain_text("Nothing personal found")
    expect(result.get_by_role("status")).to_have_attribute("data-tone", "safe")

    go(page, "Import")
    expect(page.get_by_text("It cannot be recovered")).to_be_visible()
    expect(page.get_by_label("Choose zips")).to_have_count(0)
    page.get_by_label("Passphrase").fill(PASSPHRASE)
    page.get_by_label("The same again").fill("something else")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("differ")
    assert server.api.get("/status").json()["store"] == "absent"
    page.get_by_label("The same again").fill(PASSPHRASE)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Drop your archive here")).to_be_visible()

    server.stop()
    go(page, "Settings")
    expect(page.get_by_role("heading", name="Primeter is not running")).to_be_visible()
    inspect(page, "down")
    server.start()
    page.goto(server.url)
    expect(page.get_by_role("heading", name="This page needs a new link")).to_be_visible()

    page.goto(server.link)
    button(page, "A sunset").click()
    expect(result).to_contain_text("Not fully checked")
    expect(page.locator("[data-tone=safe]")).to_have_count(0)
    page.get_by_label("Passphrase").fill("not the right one")
    button(page, "Unlock").click()
    expect(page.get_by_role("alert")).to_contain_text("passphrase")
    inspect(page, "locked")
    page.get_by_label("Passphrase").fill(PASSPHRASE)
    button(page, "Unlock").click()
    expect(result).to_contain_text("Low risk")
    expect(page.locator("summary", has_text="Your data is encrypted")).to_be_focused()

    page.evaluate("localStorage.clear()")
    page.goto(server.link)
    expect(page.get_by_role("heading", name="This link has been used")).to_be_visible()
    expect(draft).to_be_hidden()


def test_a_model_that_cannot_be_had_is_named_and_nothing_looks_safe(start_server, page, tmp_path):
    server = start_server(PRIMETER_MODELS=str(tmp_path / "models"), PRIMETER_MODEL_SOURCE=str(tmp_path))
    page.goto(server.link)
    button(page, "A diagnosis").click()
    expect(page.get_by_role("heading", name="Set-up did not finish")).to_be_visible()
    expect(page.get_by_role("region", name="Result")).to_contain_text("Not fully checked")
    expect(page.locator("[data-tone=safe]")).to_have_count(0)
    photograph(page, "dashboard-model-failed")


def test_pairing_is_noticed_and_can_be_undone(server, newcomer, page):
    page.goto(server.link)
    expect(page.get_by_text(server.api.get("/status").json()["extension_folders"]["chrome"])).to_be_visible()
    button(page, "Get a pairing code").click()
    expect(page.get_by_role("timer")).to_contain_text("4:5")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, "Copy the pairing code").click()
    expect(button(page, "Copied the pairing code")).to_be_visible()
    photograph(page, "dashboard-pairing")

    newcomer.pair(page.evaluate("navigator.clipboard.readText()"))
    expect(page.get_by_text("The extension is paired")).to_be_visible()
    expect(page.get_by_text("Load unpacked")).to_be_hidden()

    go(page, "Settings")
    page.get_by_role("radiogroup", name="location").get_by_label("Private").check()
    moved = {"category": "location", "label": "location", "tier": "semi_sensitive"}
    until(lambda: moved in server.api.get("/tiers").json())
    inspect(page, "settings")
    button(page, "Unpair Chrome extension").click()
    button(page, "Unpair").click()
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert {client["kind"] for client in server.api.get("/clients").json()} == {"dashboard"}


def test_imports_are_refused_or_reported_with_reasons_across_a_reload(start_server, page, tmp_path):
    server = start_server()  # a server remembers its last import
    page.goto(server.link)
    go(page, "Import")
    page.get_by_label("Choose zips").set_input_files({"name": "cv.zip", "mimeType": "text/plain", "buffer": b"A CV"})
    expect(page.get_by_role("alert")).to_contain_text("cv.zip is not a zip file")

    filler = [x.record(str(100 + n), f"Lovely weather on walk {n}") for n in range(500)]
    archive = write_zip(tmp_path / "x.zip", x.archive([*POSTS, *filler, {"tweet": {}}]))
    page.get_by_label("Choose zips").set_input_files(archive)
    expect(page.get_by_text("You can close this page")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    report = page.get_by_role("region", name="Imported, with some parts skipped")
    expect(report.locator("dd strong")).to_have_text(["502", "502", "0", "0", "0", "1"])
    expect(report).to_contain_text("Skipped tweets.js")
    inspect(page, "import")

    original = {"garden_50000000001_o.jpg": flickr.picture(flickr.TORONTO) + bytes(2**20)}
    folder = write_folder(tmp_path / "flickr", flickr.account_data([flickr.record("50000000001", "Garden")]) | original)
    drop(page, [folder])
    expect(page.get_by_role("region", name="Import finished")).to_contain_text("Held by the site1 ")
    with (folder / "photo_2.json").open("wb") as huge:
        huge.truncate(64 * 2**30)
    drop(page, [folder])
    expect(page.get_by_role("alert")).to_contain_text("too large for a browser")

    page.get_by_label("Whose is it?").select_option(label="@mira on X")
    page.get_by_label("Choose zips").set_input_files(write_zip(tmp_path / "b.zip", x.archive(POSTS, owner="2")))
    expect(page.get_by_role("alert")).to_contain_text("This archive belongs to")


def test_a_folder_is_packed_without_messages_and_its_account_can_be_managed(server, page, tmp_path):
    files = x.archive(POSTS, follower=FOLLOWERS)
    unread = ["data/direct-messages.js", "Messages/inbox/message_1.json", "notes.txt"]
    media = {"data/tweets_media/1.mp4": Random(0).randbytes(5 * 2**20), "data/tweets_media/empty.jpg": b""}
    folder = write_folder(tmp_path / "export", files | media | dict.fromkeys(unread, "x" * 100))
    page.add_init_script("""const send = XMLHttpRequest.prototype.send;
        XMLHttpRequest.prototype.send = function (body) { window.sent = body; send.call(this, body); };""")
    page.goto(server.link)
    go(page, "Import")
    page.get_by_label("Choose a folder").set_input_files(folder)
    page.get_by_role("link", name="See @mira on X").click()
    sent = ZipFile(BytesIO(b64decode(page.evaluate("async () => new Uint8Array(await sent.arrayBuffer()).toBase64()"))))
    packed = {name.removeprefix("export/"): sent.read(name) for name in sent.namelist()}
    assert packed == {name: content.encode() for name, content in files.items()} | media

    score = page.get_by_role("region", name="Score")
    expect(score.get_by_text(MARKUP)).to_be_visible()
    expect(score.locator("img, b")).to_have_count(0)
    assert {link.get_attribute("href")[-1] for link in score.get_by_role("link").all()} == {"1", "2"}
    inspect(page, "account", ("light", "dark"))
    button(page, "Friends").click()
    expect(page.get_by_text("Until you say")).to_be_hidden()

    visibility = score.locator(".factor", has_text="Visibility")
    page.get_by_label("Find a friend").fill("777")
    expect(page.get_by_label("Trust in")).to_have_count(1)
    trust, before = page.get_by_label("Trust in Account 777"), server.api.get("/accounts/x/1001").json()["visibility"]
    trust.select_option(label="No trust")
    expect(page.get_by_text("Set by you")).to_be_visible()
    assert server.api.get("/accounts/x/1001").json()["visibility"] > before
    trust.select_option(label="Use the estimate")
    expect(page.get_by_text("Set by you")).to_be_hidden()
    assert server.api.get("/accounts/x/1001").json()["visibility"] == before
    expect(visibility).not_to_contain_text("Anyone can see it")
    page.get_by_label("under a pseudonym").check()
    expect(score.locator(".factor", has_text="Linkage")).to_contain_text("pseudonym")

    button(page, "Erase @mira on X").click()
    expect(button(page, "Cancel")).to_be_focused()
    page.keyboard.press("Escape")
    assert len(server.api.get("/accounts").json()) == 1
    button(page, "Erase @mira on X").click()
    button(page, "Erase").click()
    expect(page.get_by_text("No accounts yet")).to_be_visible()
    assert server.api.get("/accounts").json() == []


def test_rewrites_conclusions_and_dismissals(server, page):
    texts = ["I feel so sad and lonely today", "Snow again here in Gjøvik", "What a wonderful day, I love it"] * 12
    mira = x.user("1001", "mira")
    posts = [x.tweet(str(n + 1), mira, text, at=x.POSTED - timedelta(weeks=n)) for n, text in enumerate(texts)]
    server.api.put("/accounts/x/1001", json={"handle": "mira"})
    server.api.post("/accounts/x/1001/captures", json={"body": json.dumps(x.timeline(posts))})
    page.goto(server.link)
    go(page, "Start")
    draft, result = page.get_by_label("Your post"), page.get_by_role("region", name="Result")
    draft.fill(text := "🎉 Call me on +44 7700 900123 today")
    expect(result.get_by_role("group", name="Safer wording")).to_be_visible()
    inspect(page, "remedies", ("light", "dark"))
    result.get_by_role("button", name="Remove").click()
    expect(draft).to_have_value("🎉 Call me today")
    expect(result).to_contain_text("Low risk")
    page.keyboard.press("Control+z")
    expect(draft).to_have_value(text)
    result.get_by_role("button", name="not about me").click()
    expect(result).to_contain_text("Low risk")

    go(page, "Overview", "Accounts")
    profiling = page.get_by_role("region", name="What a profiler would conclude")
    home = profiling.get_by_role("article").filter(has=page.locator("strong", has_text="Gjøvik"))
    home.get_by_text("The 12 items behind it").click()
    expect(home.get_by_role("link")).to_have_count(12)
    expect(profiling).to_contain_text("sadness")
    profiling.locator(".emotions").scroll_into_view_if_needed()
    inspect(page, "profiling", ("light", "dark"))
    home.get_by_role("button", name="not about me").click()
    expect(home).to_have_count(0)

    go(page, "Settings")
    expect(page.get_by_text("2 findings are dismissed")).to_be_visible()
    photograph(page, "dashboard-dismissals")
    button(page, "Restore them all").click()
    expect(page.get_by_text("No findings are dismissed")).to_be_visible()
    go(page, "Overview", "Accounts")
    expect(home).to_be_visible()


def test_a_photo_in_a_post_is_scored_and_its_safer_copy_can_be_downloaded(server, page, tmp_path):
    page.goto(server.link)
    result, photo = page.get_by_role("region", name="Result"), page.get_by_role("article", name="hills.jpg")
    button(page, "A sunset").click()
    original = saved(landscape(), "JPEG", exif=exif(position=OSLO, Copyright="Hill Pictures"))
    (tmp_path / "hills.jpg").write_bytes(original)
    held = []
    page.route("**/api/photos?*", lambda route: held.append(route), times=1)
    drop(page, [tmp_path / "hills.jpg"])
    expect(result).to_contain_text("still looking at them")
    held[0].continue_()
    expect(photo.get_by_role("region", name="Safer copy")).to_contain_text("nothing is left")
    expect(result).to_contain_text("Oslo")
    inspect(page, "photo", ("dark", "light"))
    expect(photo.get_by_label("Keep the photographer")).to_be_checked()
    for credited in (True, False):
        photo.get_by_label("Keep the photographer").set_checked(credited)
        with page.expect_download() as download:
            button(page, "Download safer copy").click()
        copy = download.value.path().read_bytes()
        assert download.value.suggested_filename == "hills-safer.jpg" and (b"Hill Pictures" in copy) == credited
        assert not has_position(copy) and pixels(copy).tobytes() == pixels(original).tobytes()
    button(page, "Remove from this post").click()
    expect(result).to_contain_text("Nothing personal found")

    page.get_by_label("Add a photo").set_input_files(picture("cut.jpg", clean()[:900]))
    expect(page.get_by_role("heading", name="This photo was not checked")).to_be_visible()
    expect(result).to_contain_text("Not fully checked")
    page.get_by_label("Add a photo").set_input_files(picture("hills.jpg", located()[:900]))
    expect(photo).to_contain_text("Oslo")
    expect(photo).to_contain_text("damaged or cut short")


def test_a_face_is_confirmed_rebuilt_from_its_eyes_and_forgotten(server, page):
    def try_the_eyes():
        go(page, "Start")
        page.get_by_label("Add a photo").set_input_files(picture("eyes.jpg", eye_selfie(OWNER)))
        expect(page.get_by_role("region", name="Original")).to_contain_text("eyes")

    server.api.put("/accounts/x/1001", json={"handle": "mira"})
    profile = json.dumps(x.profile(x.user("1001", "mira", avatar={"image_url": "https://pbs.twimg.com/me.jpg"})))
    [slot] = server.api.post("/accounts/x/1001/captures", json={"body": profile}).json()["pictures"]
    server.api.put(f"/accounts/x/1001/pictures/{slot}", content=portrait(OWNER)).raise_for_status()
    until(lambda: server.api.get("/face").json()["candidates"])
    page.goto(server.link)
    try_the_eyes()
    expect(page.get_by_role("link", name="Confirm your face")).to_be_visible()

    go(page, "Settings")
    page.get_by_label("Choose a photo of you").set_input_files(picture("eyes.jpg", eye_selfie(OWNER)))
    expect(page.get_by_role("alert")).to_contain_text("whole, clear face")
    inspect(page, "face-candidate")
    page.get_by_role("button", name="This is me: Your X profile picture").click()
    expect(page.get_by_alt_text("The face that you confirmed")).to_be_visible()
    photograph(page, "dashboard-face")

    try_the_eyes()
    expect(page.get_by_text("These eyes match your X profile picture.")).to_have_count(1)
    expect(page.get_by_text("Quick estimate")).to_be_visible()
    page.get_by_role("article").scroll_into_view_if_needed()
    inspect(page, "rebuilt")

    go(page, "Settings")
    button(page, "Forget your face").click()
    button(page, "Forget").click()
    expect(page.get_by_text("No face is confirmed")).to_be_visible()
    try_the_eyes()
    expect(page.get_by_role("img", name="An estimate of your face")).to_have_count(0)


def test_an_import_reports_while_its_photos_go_on_in_the_background(server, page, tmp_path):
    ids = [str(50000000001 + n) for n in range(16)]
    originals = {f"hills_{id}_o.jpg": clean(int(id)) for id in ids}
    folder = write_folder(
        tmp_path / "flickr", flickr.account_data([flickr.record(id, "Hills") for id in ids]) | originals
    )
    page.goto(server.link)
    go(page, "Import")
    page.get_by_label("Choose a folder").set_input_files(folder)
    expect(page.get_by_text("This goes on in the background")).to_be_visible()
    expect(page.get_by_role("region", name="Import finished")).to_be_visible()
    photograph(page, "dashboard-import-photos")
    expect(page.get_by_role("progressbar")).to_be_hidden()
