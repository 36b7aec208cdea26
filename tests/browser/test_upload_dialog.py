"""What the upload dialog shows, and the copies that its choices make."""

import pytest
from playwright.sync_api import expect

from primeter.runtime.settings import Settings
from tests.browser.driver import accessibility_faults, photograph
from tests.browser.uploading import OWNER, STRANGER, Composer, eye_selfie, has_position, pixels, portrait
from tests.photos.files import OSLO, jpeg
from tests.photos.scenes import holding, landscape, note

HUB_FACES = ("yunet", "sface")

_DRAWN = "(canvas) => canvas.toDataURL()"
_MENU_SHOWS = "(canvas) => canvas.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true }))"


def colours(picture, box):
    return len(picture.crop(box).quantize(64).getcolors())


def inspect(composer, dialog, name):
    assert accessibility_faults(dialog) == []
    photograph(composer.page, name)
    wide = composer.page.viewport_size
    composer.page.set_viewport_size({"width": 360, "height": 700})
    composer.tab.until(lambda: dialog.evaluate("innerWidth") == 360)
    assert dialog.locator(".photo-review").evaluate("(review) => review.scrollWidth <= review.clientWidth")
    expect(dialog.get_by_role("button", name="Cancel")).to_be_in_viewport()
    photograph(composer.page, f"{name}-narrow")
    composer.page.set_viewport_size(wide)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_regions_are_switched_and_drawn_and_the_copy_is_judged_truthfully(person, x, tmp_path, scheme):
    x.dark = scheme == "dark"
    scene = holding(landscape((1200, 900)), note("Call me on\n+44 7700 900123", (600, 400)), (540, 440))
    composer = Composer(person, x, tmp_path)
    composer.add("input", {"<b>sign.jpg": jpeg(scene, position=OSLO, orientation=6)})
    dialog, keyboard = composer.dialog(), composer.page.keyboard
    original, copy = (dialog.get_by_role("region", name=name) for name in ("Original", "Safer copy"))
    expect(dialog.get_by_role("heading", name="<b>sign.jpg")).to_be_focused()
    expect(original).to_contain_text("phone")
    expect(original).to_contain_text("Hidden in the file")
    expect(copy).to_contain_text("nothing is left")
    inspect(composer, dialog, f"upload-{scheme}")
    if scheme == "dark":
        return

    keyboard.press("Shift+Tab")
    expect(dialog.get_by_role("button", name="Use safer copy")).to_be_focused()
    for key in ("Tab", "Tab", "Space"):
        keyboard.press(key)
    expect(original.get_by_label("Cover part 1")).not_to_be_checked()
    expect(copy).to_contain_text("still gives something away")
    expect(copy).to_contain_text("phone")
    photograph(composer.page, "upload-still-risky")
    dialog.get_by_label("Crop away").check()
    expect(copy).to_contain_text("nothing is left")
    photograph(composer.page, "upload-crop")
    dialog.get_by_label("Cover everything").check()

    frame, mouse = original.locator(".picture").bounding_box(), composer.page.mouse
    for step, share in ((mouse.down, 0.05), (mouse.up, 0.25)):
        mouse.move(frame["x"] + share * frame["width"], frame["y"] + share * frame["height"])
        step()
    original.get_by_role("button", name="mark a part").press("Enter")
    for key in ["ArrowUp"] * 15 + ["Shift+ArrowRight"] * 10:
        keyboard.press(key)
    expect(original.get_by_label("marked by you")).to_have_count(2)
    expect(copy).to_have_attribute("aria-busy", "false")
    photograph(composer.page, "upload-drawn")
    composer.decide("Use safer copy")

    [upload] = composer.received()
    sent = pixels(upload.content)
    assert sent.size == scene.size and not has_position(upload.content)
    drawn, steered, untouched = (90, 70, 270, 200), (480, 20, 1020, 200), (30, 500, 300, 800)
    assert [colours(sent, box) == 1 for box in (drawn, steered, untouched)] == [True, True, False]


@pytest.fixture
def person_without_hub_faces(start_server, newcomer, tmp_path):
    (models := tmp_path / "models").mkdir()
    for folder in Settings().models.iterdir():
        if folder.is_dir() and not folder.name.startswith(HUB_FACES):
            (models / folder.name).symlink_to(folder)
    server = start_server(PRIMETER_MODELS=str(models), PRIMETER_MODEL_SOURCE=str(tmp_path / "nothing"))
    unready = {model["name"] for model in server.api.get("/status").json()["models"] if model["state"] != "ready"}
    assert unready == set(HUB_FACES)
    return newcomer.pair_with(server)


def test_an_eye_selfie_warns_and_shows_the_rebuilt_face_once_it_is_confirmed(person_without_hub_faces, x, tmp_path):
    person = person_without_hub_faces
    composer = Composer(person, x, tmp_path)
    composer.add("input", {"eyes.jpg": eye_selfie(OWNER)})
    dialog = composer.dialog()
    expect(dialog.get_by_role("region", name="Original")).to_contain_text("eyes")
    expect(dialog.get_by_text("Your eyes", exact=True)).to_have_count(0)
    photograph(composer.page, "upload-eyes-unconfirmed")

    with person.context.expect_page() as opened:
        dialog.get_by_role("button", name="Confirm your face").click()
    settings, mine = opened.value, {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": portrait(OWNER)}
    settings.get_by_label("Choose a photo of you").set_input_files(mine)
    expect(settings.get_by_text("Primeter knows your face")).to_be_visible()
    settings.close()
    # Under automation a tab never counts as hidden.
    dialog.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    rebuilt = dialog.get_by_role("img", name="An estimate of your face")
    expect(dialog.get_by_text("Quick estimate")).to_be_visible()
    expect(dialog.get_by_text("These eyes match")).to_be_visible()
    expect(dialog.get_by_role("region", name="Safer copy")).to_contain_text("Checked again")
    quick = rebuilt.evaluate(_DRAWN)
    inspect(composer, dialog, "upload-eyes")
    dialog.get_by_role("button", name="Refine").click()
    expect(dialog.get_by_text("Refined estimate")).to_be_visible()
    assert rebuilt.evaluate(_DRAWN) != quick and not rebuilt.evaluate(_MENU_SHOWS)
    expect(dialog.locator("img, a")).to_have_count(0)
    composer.decide("Upload anyway")
    assert composer.received()[0].content == eye_selfie(OWNER)
    assert "These eyes match" not in composer.tab.meter("eyes").text

    composer.add("input", {"other.jpg": eye_selfie(STRANGER)})
    expect(composer.dialog().get_by_role("region", name="Original")).to_contain_text("eyes")
    expect(composer.dialog().get_by_role("img", name="An estimate of your face")).to_have_count(0)
