import "./expansion.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AccountName } from "../api/records";
import { Correction } from "../panel/correction";
import { Steps, Suggested } from "../panel/expansion";
import type { ExpansionSuggestion, Outcome } from "../protocol/messages";
import { send } from "../protocol/send";
import { siteOf } from "../sites";
import { useAnswer } from "./answer";
import { Canvas } from "./canvas";
import type { Photos } from "./photos";
import { Sheet } from "./sheet";

const ANSWERS = [
  [true, "Allow enlarging", "Anyone who finds your profile can see it large."],
  [false, "Do not allow", "It stays small. Software may still recognise a small face."],
] as const;

interface Props {
  account: AccountName;
  photos: Photos;
  /** What would be uploaded: the original, or its safer copy. */
  file: File;
  outcome: Outcome;
  first: ExpansionSuggestion;
  end(outcomes: Outcome[]): void;
}

/** The last question about a new profile picture. */
export function ExpansionDialog({ account, photos, file, outcome, first, end }: Props): JSX.Element {
  const [suggestion, setSuggestion] = useState(first);
  const [picked, setPicked] = useState<{ allowed?: boolean; remember?: boolean }>({});
  const [{ busy, error }, setWork] = useState({ busy: false, error: "" });
  const preview = useAnswer(() => photos.preview(file), [file]);

  const { photo, asks, guarded, label } = suggestion;
  const { allowed = suggestion.allowed } = picked;
  const differs = allowed !== suggestion.allowed;
  const canRemember = (asks || differs) && !(guarded && allowed);
  const remember = canRemember && (picked.remember ?? asks);
  const shrinks = !allowed && !siteOf(account.network).expansion;

  async function upload(small: boolean): Promise<void> {
    if (busy) return;
    setWork({ busy: true, error: "" });
    try {
      const copy = small ? await photos.small(file) : outcome.copy;
      // If the answer is lost, the question only comes again.
      await send("answerExpansion", { account, photo, allowed, remember });
      end([{ ...outcome, copy }]);
    } catch (failure) {
      setWork({ busy: false, error: (failure as Error).message });
    }
  }

  async function corrected(): Promise<void> {
    const answer = await send("suggestExpansion", { account, photo });
    if (answer.ok) setSuggestion(answer.value);
    setPicked({});
  }

  return (
    <Sheet title="Your new profile picture" name={file.name}>
      <div class="photo-review expansion">
        <div class="hero">
          <Canvas picture={preview.value} label={file.name} />
          <Suggested suggestion={suggestion} />
        </div>
        <Correction account={account} suggestion={suggestion} corrected={corrected} />
        <div class="choices" role="radiogroup" aria-label="Enlarging">
          {ANSWERS.map(([value, words, meaning]) => (
            <label key={words}>
              <input
                type="radio"
                name="allowed"
                checked={value === allowed}
                onChange={() => setPicked({ ...picked, allowed: value })}
              />
              <span>
                {words} <small>{meaning}</small>
              </span>
            </label>
          ))}
        </div>
        {canRemember && (
          <label class="tick muted">
            <input type="checkbox" checked={remember} onChange={() => setPicked({ ...picked, remember: !remember })} />
            <span>
              From now on, do the same for “<bdi>{label}</bdi>”
            </span>
          </label>
        )}
        <Steps steps={differs ? suggestion.steps_otherwise : suggestion.steps} />
        <p class="error" role="alert">
          {error}
        </p>
      </div>
      <div class="actions">
        <button type="button" class="button" onClick={() => end([])}>
          Cancel
        </button>
        {shrinks && (
          <button type="button" class="button" onClick={() => upload(false)}>
            Upload full size
          </button>
        )}
        <button type="button" class="button primary" aria-disabled={busy} onClick={() => upload(shrinks)}>
          {shrinks ? "Use small copy" : "Upload picture"}
        </button>
      </div>
    </Sheet>
  );
}
