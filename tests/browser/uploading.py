"""A person who adds files to a post, by real input, and the pictures that they add."""

from base64 import b64decode, b64encode
from contextlib import suppress
from functools import cache
from io import BytesIO

from PIL import ExifTags, Image
from playwright.sync_api import Error, expect

from primeter.services.demo.faces import face
from tests.browser.driver import drop, press_last
from tests.photos.files import OSLO, jpeg, saved
from tests.photos.scenes import landscape, note

OWNER, STRANGER = 3, 11  # seeds of faces
COMPOSERS = {
    "x": ("https://x.com/home", None, "main [data-testid=tweetTextarea_0]"),
    "facebook": ("https://www.facebook.com/kari.saether", "Skriv et innlegg", "[role=dialog] [role=textbox]"),
    "instagram": ("https://www.instagram.com/lucia.mar/", "Crear", "[role=dialog] [role=textbox]"),
    "flickr": ("https://www.flickr.com/photos/upload/", None, "[name=description]"),
}

# The browser encodes a picture afresh for the clipboard, so what it holds is read back.
_COPY = """async (encoded) => {
  const picture = new Blob([Uint8Array.fromBase64(encoded)], { type: 'image/png' });
  await navigator.clipboard.write([new ClipboardItem({ 'image/png': picture })]);
  const [item] = await navigator.clipboard.read();
  return new Uint8Array(await (await item.getType('image/png')).arrayBuffer()).toBase64();
}"""


@cache
def clean(seed=0):
    return jpeg(landscape(seed=seed))


@cache
def located(seed=0):
    return jpeg(landscape(seed=seed), position=OSLO)


@cache
def phone_note():
    return saved(note("Call me on\n+44 7700 900123", (600, 400)), "PNG")


def portrait(seed):
    return jpeg(face(seed).resize((384, 384), Image.Resampling.LANCZOS))


def eye_selfie(seed):
    return jpeg(face(seed).crop((0, 18, 128, 50)).resize((640, 160), Image.Resampling.LANCZOS))


def has_position(content):
    return bool(Image.open(BytesIO(content)).getexif().get_ifd(ExifTags.IFD.GPSInfo))


def pixels(content):
    return Image.open(BytesIO(content)).convert("RGB")


class Composer:
    def __init__(self, person, site, folder):
        address, opener, self.editor = COMPOSERS[site.name]
        self.site, self.folder, self.tab = site, folder, person.visit(address)
        self.page = self.tab.page
        if opener:
            self.tab.press(opener)
        # Playwright starts to catch file choosers only some time after it is asked to.
        self.page.on("filechooser", lambda _: None)
        expect(self.page.locator(self.editor)).to_be_visible()

    def add(self, way, files):
        """`files` gives the content for each name."""
        paths = [self.folder / name for name in files]
        for path, content in zip(paths, files.values(), strict=True):
            path.write_bytes(content)
        self.add_paths(way, paths)

    def add_paths(self, way, paths):
        if way == "drop":
            box = self.page.locator(self.editor).bounding_box()
            drop(self.page, paths, box["x"] + 30, box["y"] + 12)
            return
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("input[aria-label=input]" if way == "input" else f"[data-way='{way}']").click()
        chooser.value.set_files(paths)

    def paste(self, png):
        """Returns the file that the clipboard gives."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.locator(self.editor).click()
        held = b64decode(self.page.evaluate(_COPY, b64encode(png).decode()))
        self.page.keyboard.press("Control+v")
        return held

    def _asking(self):
        for frame in self.tab.frames():
            with suppress(Error):  # it may have closed meanwhile
                if frame.frame_element().is_visible() and frame.locator(".upload").count():
                    return frame
        return None

    def dialog(self):
        """Once it is up, the site must have seen nothing."""
        frame = self.tab.until(self._asking)
        assert self.page.evaluate("noticed") == [] and self.site.uploads == []
        return frame

    def decide(self, button):
        frame = self.dialog()
        expect(frame.get_by_role("button", name=button)).to_be_enabled()
        press_last(frame, button)
        self.tab.until(frame.is_detached)

    def received(self, count=1):
        """What the site got since the last call."""
        self.tab.until(lambda: len(self.site.uploads) >= count)
        uploads, self.site.uploads[:] = list(self.site.uploads), []
        assert set(self.page.evaluate("noticed.splice(0)")) == {upload.name for upload in uploads}
        return uploads
