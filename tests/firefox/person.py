"""A person at Firefox, and the parts of it that no page can reach."""

from marionette_driver.addons import Addons

from tests.browser.driver import PATIENCE
from tests.browser.stand_in import ROOT
from tests.firefox.tab import FirefoxTab
from tests.product import until

ID = "extension@primeter"
_BUTTON = "#extension_primeter-BAP"
_EXTENSION = f"WebExtensionPolicy.getByID('{ID}').extension"

_OPEN = """const [userContextId] = arguments;
gBrowser.selectedTab = gBrowser.addTrustedTab('about:blank', { userContextId })"""

_REVOKE = f"""const address = 'resource://gre/modules/ExtensionPermissions.sys.mjs';
const taken = {{ permissions: [], origins: arguments[0] }};
return ChromeUtils.importESModule(address).ExtensionPermissions.remove('{ID}', taken, {_EXTENSION})"""


class FirefoxPerson:
    def __init__(self, marionette, extension):
        self.marionette, self._extension = marionette, extension
        self._blank = marionette.current_window_handle
        self.welcome = self.opened_by(self.install)

    def install(self):
        """Over the one that is there, it is an update."""
        Addons(self.marionette).install(str(self._extension), temp=True)

    def uninstall(self):
        for handle in set(self.marionette.window_handles) - {self._blank}:
            FirefoxTab(self.marionette, handle).page.close()
        self.marionette.switch_to_window(self._blank)
        Addons(self.marionette).uninstall(ID)

    def in_browser(self, script, *values):
        with self.marionette.using_context("chrome"):
            return self.marionette.execute_script(script, values, sandbox="system")

    def opened_by(self, action):
        """The one tab that an action opens."""
        before = set(self.marionette.window_handles)
        action()
        [handle] = until(lambda: set(self.marionette.window_handles) - before, PATIENCE)
        return FirefoxTab(self.marionette, handle)

    def visit(self, url, container=0):
        tab = self.opened_by(lambda: self.in_browser(_OPEN, container))
        tab.page.navigate(url)
        return tab

    def pair(self, code):
        field = self.welcome.find("#code")
        field.clear()
        field.send_keys(code)
        self.welcome.press("Pair")

    def pair_with(self, server, greeting="Paired and ready"):
        self.pair(server.api.post("/pairing-codes").json()["code"])
        self.welcome.says(greeting)
        return self

    def toolbar(self):
        return self.in_browser("return document.querySelector(arguments[0]).getAttribute('badge') ?? ''", _BUTTON)

    def click_toolbar(self):
        with self.marionette.using_context("chrome"):
            self.marionette.find_element("css selector", _BUTTON).click()

    def allow(self):
        """Answers Firefox's question about permissions."""
        until(lambda: self.in_browser("return PopupNotifications.panel.state") == "open", PATIENCE)
        self.in_browser("PopupNotifications.panel.firstElementChild.button.click()")

    def revoke(self, *origins):
        """As the switches under Permissions in about:addons do."""
        self.in_browser(_REVOKE, origins)

    def end_background(self):
        """As Firefox does after 30 idle seconds."""
        self.in_browser(f"return {_EXTENSION}.terminateBackground({{ disableResetIdleForTest: true }})")

    def photograph(self, name):
        """The whole window, toolbar included."""
        (folder := ROOT / "screenshots").mkdir(exist_ok=True)
        with self.marionette.using_context("chrome"):
            (folder / f"firefox-{name}.png").write_bytes(self.marionette.screenshot(format="binary"))
