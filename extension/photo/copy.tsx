import type { JSX } from "preact";
import type { PhotoCheck } from "../api/records";
import { Gaps } from "../panel/gaps";
import { ScorePill } from "../ui/score";
import { Sentence } from "../ui/sentence";
import { headlineOf, toneOf } from "../ui/tone";
import { type Answer, useAnswer } from "./answer";
import type { Edit, Examined, Photos } from "./photos";
import { Picture } from "./picture";
import { regionsOf } from "./regions";
import { Revealed } from "./revealed";

const PAUSE_MS = 250;

export type Copy = Answer<(Examined & Edit & { picture?: ImageBitmap }) | null>;

/** Makes the copy and checks it like any other photo. */
export function useCopy(photos: Photos, file: File, edit: Edit | null, video: boolean): Copy {
  const make = async (): Promise<NonNullable<Copy["value"]> | null> => {
    if (!edit) return null;
    const copy = await photos.copy(file, edit);
    // A video's frames are never changed, and it is large to send again.
    const preview = video ? undefined : photos.preview(copy).catch(() => undefined);
    const [examined, picture] = await Promise.all([photos.examine(copy), preview]);
    return { ...examined, ...edit, picture };
  };
  return useAnswer(make, [photos, file, JSON.stringify(edit)], PAUSE_MS);
}

export function Grade({ check }: { check?: PhotoCheck }): JSX.Element {
  const tone = check ? toneOf(check.verdict) : "unknown";
  return (
    <span class="grade" data-tone={tone}>
      {check ? headlineOf(check.verdict) : "Not checked"} <ScorePill score={check?.verdict.score ?? null} tone={tone} />
    </span>
  );
}

function endingOf({ value, error }: Copy): string {
  if (error) return `No copy could be made. ${error}`;
  if (!value) return "Mark a part of the picture to get a copy with that part covered.";
  if (!value.check) return `The copy was made, but not checked. ${value.error}`;
  return {
    clear: "Checked again: nothing is left that calls for a warning.",
    incomplete: "Checked again: nothing that calls for a warning is left in what could be checked.",
    warn: "Checked again: this copy still gives something away.",
  }[value.check.verdict.status];
}

interface Props {
  copy: Copy;
  original: PhotoCheck;
  /** The original's. */
  preview?: ImageBitmap;
}

export function SaferCopy({ copy, original, preview }: Props): JSX.Element {
  const { value, pending } = copy;
  const picture = value && original.video ? preview : value?.picture;
  const check = value?.check;
  const regions = check ? regionsOf(check) : [];
  // The original's are shown already.
  const known = original.verdict.unchecked.map(({ what }) => what);
  return (
    <section aria-label="Safer copy" aria-busy={pending}>
      <div class="caption">
        <h3>Safer copy</h3>
        {value && !pending && <Grade check={check} />}
      </div>
      <Picture
        check={picture && check?.width ? check : original}
        picture={picture}
        key={Boolean(picture)}
        label="The safer copy"
        regions={regions}
      />
      <p class="muted" role="status">
        {pending ? "Making the copy and checking it…" : <Sentence text={endingOf(copy)} />}
      </p>
      {check && <Revealed check={check} regions={regions} />}
      {check && <Gaps unchecked={check.verdict.unchecked.filter(({ what }) => !known.includes(what))} />}
    </section>
  );
}
