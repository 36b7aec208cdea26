// Nodes and files between the main world and the content script. The page can forge all of this, but an order to hand
// files on carries those files, so a forged one gives the page only what it had.
type Errand = "input" | "picked" | "released" | "replay";

const nameOf = (errand: Errand): string => `primeter:${errand}`;

export function listOf(files: File[]): FileList {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer.files;
}

/** False if the other world took it up. */
export function sendNode(errand: Errand, node: Node, at: EventTarget = window): boolean {
  return at.dispatchEvent(new FocusEvent(nameOf(errand), { relatedTarget: node, cancelable: true, composed: true }));
}

export function onNode(errand: Errand, listener: (node: Node, at: EventTarget) => void): void {
  const receive = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
    const { relatedTarget } = event as FocusEvent;
    if (relatedTarget instanceof Node) listener(relatedTarget, event.composedPath()[0] ?? window);
  };
  window.addEventListener(nameOf(errand), receive, true);
}

/** Inside a file input, which both worlds can read in every browser, and which copies no byte. */
export function sendFiles(errand: Errand, files: File[], note: unknown, at?: EventTarget): boolean {
  const carrier = Object.assign(document.createElement("input"), { type: "file", title: JSON.stringify(note) });
  carrier.files = listOf(files);
  return sendNode(errand, carrier, at);
}

export function onFiles<Note>(errand: Errand, listener: (files: File[], note: Note, at: EventTarget) => void): void {
  onNode(errand, (carrier, at) => {
    if (carrier instanceof HTMLInputElement) listener([...(carrier.files ?? [])], JSON.parse(carrier.title), at);
  });
}
