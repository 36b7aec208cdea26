"""Real Chromium with the built extension. `npm run build` and `npm run build:stand-ins` come first."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import PATIENCE, Person
from tests.browser.stand_in import ROOT, Internet
from tests.browser.stand_in_x import StandInX


@pytest.fixture(scope="module")
def playwright():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as running:
        yield running


@pytest.fixture
def internet():
    with Internet() as running:
        yield running


@pytest.fixture
def newcomer(playwright, internet, tmp_path):
    """Has just installed the extension. Every host name leads to `internet`."""
    # A copy, so that a build during the run changes nothing under the browser.
    extension = shutil.copytree(ROOT / "server/primeter/web/chrome", tmp_path / "extension")
    context = playwright.chromium.launch_persistent_context(
        tmp_path / "profile",
        executable_path=shutil.which("chromium"),
        channel="chromium",
        viewport={"width": 1280, "height": 860},
        args=[
            f"--disable-extensions-except={extension}",
            f"--load-extension={extension}",
            f"--host-resolver-rules=MAP * 127.0.0.1:{internet.server_port}, EXCLUDE 127.0.0.1",
            "--ignore-certificate-errors",
            "--no-proxy-server",
        ],
    )
    try:
        yield Person(context)
    finally:
        context.close()


@pytest.fixture
def person(server, newcomer):
    """Has paired the extension with `server`."""
    newcomer.pair(server.api.post("/pairing-codes").json()["code"])
    expect(newcomer.welcome.get_by_text("Paired and ready")).to_be_visible()
    newcomer.welcome.close()
    return newcomer


@pytest.fixture
def x(internet):
    return internet.host(StandInX())
