"""Real Firefox under Marionette, for which every host name leads to the stand-ins."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from marionette_driver.marionette import Marionette

from tests.browser.driver import PATIENCE
from tests.product import until

# Marionette itself turns off updates, telemetry, safe browsing and the like.
PREFERENCES = {
    "marionette.port": 0,
    "network.dns.forceResolve": "127.0.0.1",
    "network.dns.native_https_query": False,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.startup.page": 0,
    "privacy.userContext.enabled": True,
    # A test puts pictures on the clipboard from the page.
    "dom.events.testing.asyncClipboard": True,
    "ui.prefersReducedMotion": 1,
}


def find_firefox():
    names = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, "These tests need Firefox 142 or later on the PATH."
    return found


@contextmanager
def screen():
    """The environment for a screen that nobody sees. Headless Firefox has no pictures on its clipboard."""
    if sys.platform != "linux":
        yield {}
        return
    assert shutil.which("Xvfb"), "These tests need Xvfb."
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield {"DISPLAY": f":{int(xvfb.stdout.readline())}", "GDK_BACKEND": "x11", "MOZ_ENABLE_WAYLAND": "0"}
        finally:
            xvfb.terminate()


@contextmanager
def firefox(folder, internet):
    (profile := folder / "profile").mkdir()
    ports = {"network.socket.forcePort": f"443={internet.server_port};80={internet.server_port}"}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in (PREFERENCES | ports).items()]
    (profile / "user.js").write_text("\n".join(lines))
    options = ["--no-remote", "--marionette", "--remote-allow-system-access", "--profile", profile]
    # With this, Firefox stops rather than connect to another computer.
    environment = os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    log, announced = folder / "firefox.log", profile / "MarionetteActivePort"

    def port():
        assert process.poll() is None, log.read_text()
        return announced.exists() and announced.read_text()

    with (
        screen() as display,
        log.open("w") as output,
        subprocess.Popen(
            [find_firefox(), *options], env=environment | display, stdout=output, stderr=output
        ) as process,
    ):
        try:
            marionette = Marionette(port=int(until(port)))
            marionette.start_session({"acceptInsecureCerts": True, "timeouts": {"implicit": PATIENCE * 1000}})
            marionette.set_window_rect(width=1280, height=940)
            yield marionette
            marionette.delete_session()
        finally:
            process.terminate()
