"""Adds files to a post in Firefox."""

from base64 import b64encode

from tests.browser.uploading import COMPOSERS

# Only the system's dialog is replaced: Firefox itself hands the files to the input, and fires its events.
_PICKER = """const [paths] = arguments;
const files = paths.map((path) => new FileUtils.File(path));
const picker = {
  QueryInterface: ChromeUtils.generateQI(['nsIFilePicker']),
  init() {}, appendFilter() {}, appendFilters() {}, appendRawFilter() {},
  file: files[0],
  get files() { return enumerate(files) },
  get domFilesInWebKitDirectory() { return enumerate([]) },
  open: (callback) => Services.tm.dispatchToMainThread(() => callback.done(Ci.nsIFilePicker.returnOK)),
};
function enumerate(members) {
  const list = Cc['@mozilla.org/array;1'].createInstance(Ci.nsIMutableArray);
  for (const member of members) list.appendElement(member);
  return list.enumerate();
}
Components.manager.QueryInterface(Ci.nsIComponentRegistrar).registerFactory(
  Services.uuid.generateUUID(), 'Picker', '@mozilla.org/filepicker;1', { createInstance: () => picker });"""

# Marionette cannot drag from outside the window, so the page holds the file and the browser sends the events.
_HOLD = """window.dragged = new DataTransfer();
dragged.items.add(new File([Uint8Array.fromBase64(arguments[0])], arguments[1], { type: 'image/jpeg' }))"""
_DROP = """const [editor] = arguments;
const transfer = XPCNativeWrapper(window.wrappedJSObject.dragged);
const { x, y } = editor.getBoundingClientRect();
const options = { clientX: x + 30, clientY: y + 12, bubbles: true, cancelable: true, composed: true };
for (const type of ['dragenter', 'dragover', 'drop']) {
  editor.dispatchEvent(new window.DragEvent(type, { ...options, dataTransfer: transfer.mozCloneForEvent(type) }));
}"""

_COPY = """const picture = new Blob([Uint8Array.fromBase64(arguments[0])], { type: 'image/png' });
return navigator.clipboard.write([new ClipboardItem({ 'image/png': picture })])"""


class Composer:
    def __init__(self, person, site, folder, container=0):
        address, opener, self.editor = COMPOSERS[site.name]
        self.person, self.site, self.folder, self.tab = person, site, folder, person.visit(address, container)
        self.tab.confirm()
        if opener:
            self.tab.press(opener)

    def add(self, way, name, content):
        if way == "paste":
            self.tab.find(self.editor).click()
            self.tab.run(_COPY, b64encode(content).decode())
            self.tab.shortcut("v")
        elif way == "drop":
            self.tab.run(_HOLD, b64encode(content).decode(), name)
            self.tab.run_as_browser(_DROP, self.tab.find(self.editor))
        else:
            (path := self.folder / name).write_bytes(content)
            self.person.in_browser(_PICKER, [str(path)])
            control = self.tab.find("input[aria-label=input]" if way == "input" else f"[data-way='{way}']")
            self.tab.click(self.tab.run("return arguments[0].getClientRects()[0].toJSON()", control))

    def decide(self, button):
        """Until then, the site must have seen nothing."""
        self.tab.until(self.tab.frames)
        assert self.tab.run("return noticed") == [] and self.site.uploads == []
        self.tab.choose(button)

    def received(self):
        upload = self.tab.until(lambda: self.site.uploads).pop()
        assert set(self.tab.run("return noticed.splice(0)")) == {upload.name} and self.site.uploads == []
        return upload
