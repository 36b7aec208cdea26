import { element } from "./markup";
import { takeFrom, uploader } from "./uploads";

/** An input for one picture, which is uploaded under the name of its `way`. */
export function pictureInput(way: string, accept: string): HTMLElement {
  const input = element("input", { type: "file", accept, "data-way": way, "aria-label": "…" }) as HTMLInputElement;
  const take = uploader(() => null);
  input.addEventListener("change", () => takeFrom(input, "change", take, way));
  return input;
}
