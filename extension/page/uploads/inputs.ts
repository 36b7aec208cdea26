import { listOf } from "./bridge";

export const isFileInput = (target: unknown): target is HTMLInputElement =>
  target instanceof HTMLInputElement && target.type === "file";

/** As the browser does when its file chooser closes. No file means that the person cancelled. */
export function chooseInto(input: HTMLInputElement, files: File[]): void {
  input.files = listOf(files);
  for (const type of files.length ? ["input", "change"] : ["cancel"])
    input.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
}
