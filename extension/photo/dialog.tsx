import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AccountName } from "../api/records";
import { Adapted } from "../panel/adapted";
import { OpenlyConnected } from "../panel/connected";
import type { Outcome } from "../protocol/messages";
import { send } from "../protocol/send";
import { asCopy, asItIs, type Batch, type Entry } from "./batch";
import type { Copy } from "./copy";
import type { Examined } from "./photos";
import { useReturn } from "./return";
import { PhotoReview } from "./review";
import { Sheet } from "./sheet";

// A double click must not answer for the next photo too.
const SETTLE_MS = 400;

interface Props {
  batch: Batch;
  /** The account that is signed in, where it is known. */
  own?: AccountName;
}

function Question({ batch, own, entry }: Props & { entry: Entry }): JSX.Element {
  const [forAll, setForAll] = useState(false);
  const [since] = useState(() => (batch.open.length < batch.entries.length ? Date.now() : 0));
  const others = batch.open.length - 1;
  const settle = (outcomeOf: (entry: Examined) => Outcome, entries = forAll ? batch.open : [entry]): void => {
    entry.answered = true;
    batch.settle(entries, outcomeOf);
  };

  // The person may have been away to confirm their face.
  useReturn(() => entry.check?.face_unconfirmed && batch.examine(entry));

  function takeCopy({ value, pending }: Copy): void {
    if (!value || pending) return;
    settle(() => asCopy(value), [entry]);
    if (forAll) void batch.fixRest(value.keepCredit);
  }

  const toSettings = (
    <button type="button" class="link" onClick={() => send("dashboard", { view: "settings" })}>
      Confirm your face
    </button>
  );
  const toConnect = entry.check && (
    <>
      {own && <OpenlyConnected own={own} tied={entry.check.verdict.tied} onConnected={() => batch.examineOpen()} />}
      <Adapted fit={entry.check.verdict} />
    </>
  );
  return (
    <PhotoReview photos={batch.photos} examined={entry} toSettings={toSettings} toConnect={toConnect}>
      {(copy) => (
        <div
          class="actions"
          onClickCapture={(event) => event.detail > 1 && Date.now() - since < SETTLE_MS && event.stopPropagation()}
        >
          {others > 0 && (
            <label class="muted">
              <input type="checkbox" checked={forAll} onChange={() => setForAll(!forAll)} />
              Do the same for the {others === 1 ? "other one" : `other ${others}`}
            </label>
          )}
          <button type="button" class="button" onClick={batch.cancel}>
            Cancel
          </button>
          {batch.entries.length > 1 && (
            <button type="button" class="button" onClick={() => settle(() => ({ upload: false }))}>
              Leave out
            </button>
          )}
          <button type="button" class="button" onClick={() => settle(asItIs)}>
            Upload anyway
          </button>
          {entry.error && (
            <button type="button" class="button primary" onClick={() => batch.examine(entry)}>
              Check again
            </button>
          )}
          {copy && (copy.value || entry.check?.remedies[0]) && (
            <button
              type="button"
              class="button primary"
              aria-disabled={copy.pending || !copy.value}
              onClick={() => takeCopy(copy)}
            >
              Use safer copy
            </button>
          )}
        </div>
      )}
    </PhotoReview>
  );
}

function Fixing({ batch }: { batch: Batch }): JSX.Element {
  return (
    <>
      <p class="photo-review" role="status">
        Making safer copies and checking them: {batch.open.length} left.
      </p>
      <div class="actions">
        <button type="button" class="button" onClick={batch.cancel}>
          Cancel
        </button>
      </div>
    </>
  );
}

/** Asks about one photo at a time, in the order in which they were chosen. */
export function UploadDialog({ batch, own }: Props): JSX.Element | null {
  const [, setVersion] = useState(0);
  batch.onChange = () => setVersion((version) => version + 1);
  const [entry] = batch.open;
  const place = entry && batch.entries.indexOf(entry);
  if (!entry) return null;
  const count = batch.entries.length > 1 ? `, ${(place ?? 0) + 1} of ${batch.entries.length}` : "";
  return (
    <Sheet
      title="Before you upload"
      name={entry.file.name + count}
      wide={Boolean(entry.check?.width) && !batch.fixing}
      step={[place, batch.fixing, entry.error]}
    >
      {batch.fixing ? <Fixing batch={batch} /> : <Question key={place} batch={batch} own={own} entry={entry} />}
    </Sheet>
  );
}
