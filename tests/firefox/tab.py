"""One tab of Firefox. What is drawn in it is read as in Chromium."""

from contextlib import contextmanager, suppress
from time import monotonic, sleep

from marionette_driver.errors import NoSuchWindowException
from marionette_driver.keys import Keys

from tests.browser.driver import PATIENCE, Tab

_ROOTS = "[...document.querySelectorAll(arguments[0])].map((host) => host.openOrClosedShadowRoot)"
_FRAMES = f"{_ROOTS}.flatMap((root) => [...root.querySelectorAll('iframe')]).filter((frame) => frame.clientHeight)"
_HOSTS = "primeter-badge, primeter-warning"
_ENABLED = "//*[self::button or @role='button'][not(@disabled or @aria-disabled='true')]"


class FirefoxTab(Tab):
    def __init__(self, marionette, handle):
        self._marionette, self.handle = marionette, handle

    @property
    def page(self):
        if self._marionette.window != self.handle:
            self._marionette.switch_to_window(self.handle)
        return self._marionette

    def until(self, read, holds=bool):
        deadline = monotonic() + PATIENCE
        while not holds(value := read()):
            assert monotonic() < deadline, f"Still {value!r}"
            sleep(0.1)
        return value

    def run(self, script, *values):
        """As the site's own script."""
        return self.page.execute_script(script, values, sandbox=None)

    def run_as_browser(self, script, *values):
        """Sees into closed shadow roots."""
        return self.page.execute_script(script, values, sandbox="system")

    def inside(self, kind, function):
        return self.run_as_browser(f"return {_ROOTS}.map((root) => ({function}).call(root))", f"primeter-{kind}")

    def frames(self):
        """The titles of those that are shown. One that was named as an element could close on the way."""
        return self.run_as_browser(f"return {_FRAMES}.map((frame) => frame.title)", _HOSTS) or []  # None as one unloads

    @contextmanager
    def frame(self):
        self.until(self.frames, lambda frames: len(frames) == 1)
        self.page.switch_to_frame(self.run_as_browser(f"return {_FRAMES}[0]", _HOSTS))
        try:
            yield
        finally:
            self.page.switch_to_default_content()

    def find(self, selector):
        return self.page.find_element("css selector", selector)

    def says(self, words):
        return self.until(lambda: self.find("body").text, lambda text: words in text)

    def _button(self, label):
        return self.page.find_element("xpath", f"{_ENABLED}[normalize-space()='{label}']")

    def press(self, label):
        self._button(label).click()

    def choose(self, button):
        """By key, since a dialog that is still growing moves its buttons."""
        with self.frame(), suppress(NoSuchWindowException):  # the frame can close before the key is up
            self._button(button).send_keys(Keys.SPACE)
        self.until(lambda: not self.frames())

    def confirm(self):
        self.choose("Yes, it’s mine")
        return self

    def click(self, box):
        mouse = self.page.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)).click().perform()

    def type(self, editor, text):
        self.find(editor).click()
        self.page.actions.sequence("key", "keyboard").send_keys(text).perform()

    def shortcut(self, key):
        held = Keys.META if self.page.session_capabilities["platformName"] == "mac" else Keys.CONTROL
        self.page.actions.sequence("key", "keyboard").key_down(held).send_keys(key).key_up(held).perform()
