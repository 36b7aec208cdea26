import { parsed } from "./meta";

const MOST = 2000;

/** The captions that responses carried, by post id. In the markup nothing tells a caption from a comment. */
export class Captions {
  readonly #texts = new Map<string, string>();

  remember(body: string): void {
    for (const line of body.replace(/^for ?\(;;\);/, "").split("\n")) this.#search(parsed(line));
    for (const id of [...this.#texts.keys()].slice(0, -MOST)) this.#texts.delete(id);
  }

  of(id: string): string | undefined {
    return this.#texts.get(id);
  }

  #search(node: unknown): void {
    if (!node || typeof node !== "object") return;
    const { id, caption } = node as { id?: unknown; caption?: { text?: unknown } };
    // An id is `<post>_<author>`.
    if (typeof id === "string" && typeof caption?.text === "string")
      this.#texts.set(id.replace(/_.*/, ""), caption.text);
    for (const child of Object.values(node)) this.#search(child);
  }
}
