import type { Draft } from "../../protocol/messages";

const WAIT_MS = 15 * 60_000;

interface Upload {
  /** The id of its check, if it had one. */
  check?: string;
  path: string;
  at: number;
  shown: boolean;
}

/** The photos that went through the guard. A preview does not tell which file it shows, so all of them count for as
 * long as a composer shows any: that can overrate a post, but not underrate it. */
export class Attachments {
  #uploads: Upload[] = [];

  add(check?: string): void {
    this.#uploads.push({ check, path: location.pathname, at: Date.now(), shown: false });
  }

  /** For a composer with that many previews. */
  behind(previews = 0): Pick<Draft, "photos" | "checked"> {
    if (!previews) return {};
    for (const upload of this.#uploads) upload.shown = true;
    const checked = this.#uploads.flatMap(({ check }) => check ?? []);
    return { photos: Math.max(previews, this.#uploads.length) - checked.length, checked };
  }

  /** Forgets what was posted or removed, and what no composer took up, such as a new banner. */
  sweep(anyPreview: boolean): void {
    this.#uploads = this.#uploads.filter(({ path, at, shown }) =>
      shown ? anyPreview : path === location.pathname && Date.now() - at < WAIT_MS,
    );
  }
}
