// What the guard needs from the page's own world: the ways of choosing that no event at the window betrays, and events
// with files in them, since Firefox hides a content script's from the page.
import { onFiles, sendFiles, sendNode } from "./bridge";
import { chooseInto, isFileInput } from "./inputs";
import type { Replay } from "./transfers";

interface Picking {
  showOpenFilePicker?(...options: unknown[]): Promise<FileSystemFileHandle[]>;
}

/** A detached input's events never reach the window, so it is pointed out before the site listens to it or opens it. */
function announceInputs(): void {
  const { showPicker } = HTMLInputElement.prototype;
  for (const name of ["addEventListener", "click", "dispatchEvent", "showPicker"] as const) {
    function announcing(this: HTMLInputElement, ...values: unknown[]): unknown {
      if (this.type === "file" || !this.isConnected) sendNode("input", this);
      // Looked up each time, since the site may wrap the inherited ones later.
      return Reflect.apply(name === "showPicker" ? showPicker : HTMLElement.prototype[name], this, values);
    }
    Object.defineProperty(HTMLInputElement.prototype, name, { value: announcing, configurable: true, writable: true });
  }
}

/** It gives that one file, where the real handle would read the original from disk. */
function handleOf(file: File): FileSystemFileHandle {
  const granted = async (): Promise<string> => "granted";
  const handle = { kind: "file", name: file.name, getFile: async () => file };
  const permissions = { queryPermission: granted, requestPermission: granted };
  return Object.setPrototypeOf({ ...handle, ...permissions }, FileSystemFileHandle.prototype);
}

const entryOf = (file: File): object => ({
  isFile: true,
  isDirectory: false,
  name: file.name,
  fullPath: `/${file.name}`,
  file: (receive: (file: File) => void) => queueMicrotask(() => receive(file)),
});

function holdPicker(): void {
  const { showOpenFilePicker } = window as Picking;
  if (!showOpenFilePicker) return;
  const waiting = new Map<string, (files: File[]) => void>();
  onFiles<string>("released", (files, id) => waiting.get(id)?.(files));
  (window as Picking).showOpenFilePicker = async (...options) => {
    const handles = await showOpenFilePicker(...options);
    const files = await Promise.all(handles.map((handle) => handle.getFile()));
    const id = crypto.randomUUID();
    const released = new Promise<File[]>((resolve) => waiting.set(id, resolve));
    const chosen = sendFiles("picked", files, id) ? files : await released;
    waiting.delete(id);
    if (!chosen.length) throw new DOMException("The user aborted a request.", "AbortError");
    return chosen.map((file) => handles[files.indexOf(file)] ?? handleOf(file));
  };
}

/** Uploaders that take folders read a drop by entry or handle, and browsers give a made-up drop neither. */
function withEntries(dispatch: () => boolean): boolean {
  const { prototype } = DataTransferItem;
  const real = Object.getOwnPropertyDescriptors(prototype);
  const made = { webkitGetAsEntry: entryOf, getAsFileSystemHandle: async (file: File) => handleOf(file) };
  for (const [name, make] of Object.entries(made)) {
    function read(this: DataTransferItem): unknown {
      const file = this.getAsFile();
      return file && make(file);
    }
    if (name in real) Object.assign(prototype, { [name]: read });
  }
  try {
    return dispatch();
  } finally {
    Object.defineProperties(prototype, real);
  }
}

function replay(files: File[], { type, strings, pointer }: Replay, target: EventTarget): void {
  const options = { ...pointer, bubbles: true, cancelable: true, composed: true };
  const event =
    type === "drop"
      ? new DragEvent(type, { ...options, dataTransfer: new DataTransfer() })
      : new ClipboardEvent(type, { ...options, clipboardData: new DataTransfer() });
  const transfer = event instanceof DragEvent ? event.dataTransfer : event.clipboardData;
  for (const [format, text] of Object.entries(strings)) transfer?.setData(format, text);
  for (const file of files) transfer?.items.add(file);
  // The site may have given the drag up by now, and Draft.js takes no drop out of the blue.
  if (type === "drop") target.dispatchEvent(new DragEvent("dragover", { ...options, dataTransfer: transfer }));
  if (!withEntries(() => target.dispatchEvent(event))) return;
  // What the browser does with a real one that the site leaves alone.
  if (type === "drop" && isFileInput(target)) chooseInto(target, files);
  if (type === "paste" && strings["text/plain"]) document.execCommand("insertText", false, strings["text/plain"]);
}

export function serveUploads(): void {
  announceInputs();
  holdPicker();
  onFiles("replay", replay);
}
