import type { Outcome, UploadNews } from "../protocol/messages";
import type { Examined, Photos } from "./photos";

export interface Entry extends Examined {
  outcome?: Outcome;
  /** Whether the person answered for this very photo. "Do the same for the others" is one decision. */
  answered?: boolean;
}

export const asItIs = ({ check }: Examined): Outcome => ({ upload: true, check: check?.id });
export const asCopy = (copy: Examined): Outcome => ({ ...asItIs(copy), copy: copy.file });

/** The photos of one choice on their way to an outcome each. A clean one gets its own without a question. */
export class Batch {
  readonly entries: Entry[];
  /** Copies are being made of the rest. */
  fixing = false;
  onChange = (): void => {};

  constructor(
    files: File[],
    readonly photos: Photos,
    private readonly tell: (news: UploadNews) => void,
  ) {
    this.entries = files.map((file) => ({ file }));
  }

  get open(): Entry[] {
    return this.entries.filter(({ outcome }) => !outcome);
  }

  async check(): Promise<void> {
    this.tell("checking");
    await this.examineOpen();
  }

  async examineOpen(): Promise<void> {
    for (const entry of this.entries) if (!entry.outcome) await this.examine(entry);
  }

  async examine(entry: Entry): Promise<void> {
    entry.error = undefined;
    this.onChange();
    const { check, error } = await this.photos.examine(entry.file);
    if (entry.outcome) return;
    Object.assign(entry, { check, error });
    if (check?.verdict.status === "clear") this.settle([entry], asItIs);
    else this.tell("asking");
    this.onChange();
  }

  settle(entries: Entry[], outcomeOf: (entry: Entry) => Outcome): void {
    for (const entry of entries) entry.outcome ??= outcomeOf(entry);
    if (!this.open.length) this.tell(this.entries.flatMap(({ outcome }) => outcome ?? []));
    this.onChange();
  }

  /** By the recommended remedy. A copy that is not clear is not taken unseen, so its photo stays open. */
  async fixRest(keepCredit: boolean): Promise<void> {
    this.fixing = true;
    for (const entry of this.open) {
      if (!entry.check && !entry.outcome) await this.examine(entry);
      const [remedy] = entry.outcome ? [] : (entry.check?.remedies ?? []);
      const file = remedy && (await this.photos.copy(entry.file, { ...remedy, keepCredit }).catch(() => null));
      const copy = file && (await this.photos.examine(file));
      if (copy?.check?.verdict.status === "clear") this.settle([entry], () => asCopy(copy));
    }
    this.fixing = false;
    this.onChange();
  }

  readonly cancel = (): void => this.tell([]);
}
