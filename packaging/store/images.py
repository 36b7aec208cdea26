"""Renders the icons and the store's tile from the logo, and cuts its screenshots from the Firefox tests' own."""

import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

IMAGES = Path(__file__).with_name("images")
ROOT = IMAGES.parents[2]
# Each size with its margin. Chrome's store wants 96 pixels of drawing in its 128.
ICONS = {16: 0, 32: 0, 48: 0, 64: 0, 96: 0, 128: 16}
SCREENSHOTS = {"warning": "firefox-facebook-warning", "upload": "firefox-upload"}
TOOLBAR_HEIGHT = 88
TILE = """<body style="margin: 0; height: 280px; display: flex; gap: 20px; align-items: center; justify-content: center;
  background: #14123a; color: white; font: 700 52px Inter, sans-serif"><div style="width: 112px">{logo}</div>Primeter"""


def render(page: Page, html: str, width: int, height: int, target: Path) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(html)
    page.screenshot(path=target, omit_background=True)


def main() -> None:
    logo = (ROOT / "extension/ui/logo.svg").read_text()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for size, margin in ICONS.items():
            html = f'<body style="margin: {margin}px; display: grid">{logo}'
            render(page, html, size, size, ROOT / f"extension/public/icon/{size}.png")
        render(page, TILE.format(logo=logo), 440, 280, IMAGES / "tile.png")
    for name, source in SCREENSHOTS.items():
        whole = Image.open(ROOT / f"screenshots/{source}.png").convert("RGB")
        whole.crop((0, TOOLBAR_HEIGHT, 1280, TOOLBAR_HEIGHT + 800)).save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
