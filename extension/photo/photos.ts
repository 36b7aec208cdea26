import type { Box, PhotoCheck, Rebuilt } from "../api/records";
import type { PhotoRoute } from "../protocol/messages";

/** Throws an error whose message is a sentence for the person. */
export type Post = (route: PhotoRoute, query: string, file: Blob) => Promise<Blob>;

export interface Edit {
  cover: readonly Box[];
  crop?: Box | null;
  keepCredit: boolean;
}

/** A file with its check, or with why it has none. */
export interface Examined {
  file: File;
  check?: PhotoCheck;
  error?: string;
}

// The server's limit. A browser would send all of a larger file before it read the refusal.
const LIMIT_GB = 8;
const ENDINGS: Partial<Record<string, string>> = { jpeg: "jpg", quicktime: "mov", "x-matroska": "mkv" };

/** Some formats are copied into another, and sites go by a file's ending. */
function nameOf(original: File, type: string): string {
  const format = type.replace(/.*\//, "");
  return type === original.type ? original.name : `${original.name.replace(/\.\w*$/, "")}.${ENDINGS[format] ?? format}`;
}

/** The server's work on photos, for the upload dialog and the dashboard alike. */
export class Photos {
  constructor(
    private readonly post: Post,
    /** Where the photo would be posted. */
    private readonly setting: Record<string, string>,
  ) {}

  async examine(file: File): Promise<Examined> {
    if (file.size > LIMIT_GB * 2 ** 30)
      return { file, error: `It is larger than the ${LIMIT_GB} GB that Primeter reads.` };
    try {
      return { file, check: await this.#json("photos", this.setting, file) };
    } catch (error) {
      return { file, error: (error as Error).message };
    }
  }

  /** Browsers cannot show every format, and would have to decode the whole picture. */
  async preview(file: File): Promise<ImageBitmap> {
    return createImageBitmap(await this.post("photos/preview", "", file));
  }

  copy(file: File, { cover, crop, keepCredit }: Edit): Promise<File> {
    const query = new URLSearchParams(cover.map((box) => ["cover", box.join()]));
    if (crop) query.set("crop", crop.join());
    query.set("keep_credit", String(keepCredit));
    return this.#file("photos/copy", String(query), file);
  }

  small(file: File): Promise<File> {
    return this.#file("photos/small", "", file);
  }

  rebuild(file: File, refined: boolean): Promise<Rebuilt> {
    return this.#json("photos/rebuild", { refined: String(refined) }, file);
  }

  async #file(route: PhotoRoute, query: string, file: File): Promise<File> {
    const copy = await this.post(route, query, file);
    return new File([copy], nameOf(file, copy.type), { type: copy.type });
  }

  async #json<T>(route: PhotoRoute, query: Record<string, string>, file: File): Promise<T> {
    return JSON.parse(await (await this.post(route, String(new URLSearchParams(query)), file)).text());
  }
}
