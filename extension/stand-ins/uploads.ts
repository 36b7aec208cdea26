// Every way in which a site takes files. As real sites may, it uploads each at the first event that brings it.
import { element } from "./markup";

declare global {
  interface Window {
    /** The name of each file that an event showed to the site, at the earliest moment at which it can listen. */
    noticed: string[];
    showOpenFilePicker(options: object): Promise<FileSystemFileHandle[]>;
  }
}

export type Take = (files: Iterable<Blob> | null | undefined, way: string) => void;

function filesOf(event: Event): FileList | null | undefined {
  if (event instanceof DragEvent) return event.dataTransfer?.files;
  return event instanceof ClipboardEvent ? event.clipboardData?.files : (event.target as HTMLInputElement).files;
}

const notice = (event: Event): number => window.noticed.push(...Array.from(filesOf(event) ?? [], ({ name }) => name));

window.noticed = [];
for (const type of ["input", "change", "drop", "paste"]) addEventListener(type, notice, true);
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());

/** Uploads in order, and shows a preview that a click removes. */
export function uploader(previews: () => Element | null): Take {
  const taken = new WeakSet<Blob>();
  let queue: Promise<unknown> = Promise.resolve();
  return (files, way) => {
    for (const file of (files ?? []) as Iterable<File>) {
      if (taken.has(file)) continue;
      taken.add(file);
      const query = new URLSearchParams({ way, name: file.name, type: file.type });
      queue = queue.then(() => fetch(`/upload?${query}`, { method: "POST", body: file }));
      const preview = element("img", { src: URL.createObjectURL(file), alt: file.name, height: "48" });
      preview.addEventListener("click", () => preview.remove());
      previews()?.append(preview);
    }
  };
}

/** It is emptied at the end, so that the same file can be chosen again. */
export function takeFrom(input: HTMLInputElement, event: string, take: Take, way = "input"): void {
  take(input.files, way);
  if (event === "change") input.value = "";
}

function fileInput(take: Take, way: string): HTMLInputElement {
  const input = document.createElement("input");
  for (const type of ["input", "change"]) {
    input.addEventListener(type, notice, true);
    input.addEventListener(type, () => takeFrom(input, type, take, way));
  }
  return Object.assign(input, { type: "file", multiple: true, ariaLabel: way });
}

function inShadow(take: Take, mode: ShadowRootMode): HTMLElement {
  const way = `${mode} shadow`;
  const label = element("label", {}, way, Object.assign(fileInput(take, way), { hidden: true }));
  const host = element("span", { "data-way": way });
  host.attachShadow({ mode }).append(label);
  return host;
}

/** Beside the site's own input: one control for each other way of choosing. */
export function choosers(take: Take): HTMLElement {
  const ways = {
    "detached input": () => fileInput(take, "detached input").click(),
    "shown picker": () => fileInput(take, "shown picker").showPicker(),
    async handles() {
      const handles = await window.showOpenFilePicker({ multiple: true });
      const files = await Promise.all(handles.map((handle) => handle.getFile()));
      window.noticed.push(...files.map(({ name }) => name));
      take(files, "handles");
    },
  };
  const controls = Object.entries(ways).map(([way, choose]) =>
    Object.assign(element("span", { "data-way": way }, way), { onclick: choose }),
  );
  const all = [...controls, inShadow(take, "open"), inShadow(take, "closed")];
  return element("small", {}, ...all.flatMap((control) => [control, " · "]));
}

/** For a composer that is no React component. */
export function attachments(): { element: HTMLElement; take: Take } {
  const previews = element("div", {});
  const take = uploader(() => previews);
  return { element: element("div", {}, previews, fileInput(take, "input"), element("div", {}, choosers(take))), take };
}
