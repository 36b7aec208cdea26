import "../panel/warning.css";
import "./dialog.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { AccountName } from "../api/records";
import { OpenlyConnected } from "../panel/connected";
import type { Outcome } from "../protocol/messages";
import { send } from "../protocol/send";
import { Logo } from "../ui/logo";
import { asCopy, asItIs, type Batch } from "./batch";
import type { Copy } from "./copy";
import type { Examined } from "./photos";
import { useReturn } from "./return";
import { PhotoReview } from "./review";

// A double click must not answer for the next photo too.
const SETTLE_MS = 400;

/** Past the last control, Tab would leave the frame for the browser's own toolbar. */
function trap(event: KeyboardEvent): void {
  const stops = [...document.querySelectorAll<HTMLElement>("[tabindex='0'], button")];
  const [first, last] = event.shiftKey ? [stops.at(-1), stops[0]] : [stops[0], stops.at(-1)];
  if (event.key !== "Tab" || event.target !== last) return;
  event.preventDefault();
  first?.focus();
}

interface Props {
  batch: Batch;
  /** The account that is signed in, where it is known. */
  own?: AccountName;
}

function Question({ batch, own, entry }: Props & { entry: Examined }): JSX.Element {
  const [forAll, setForAll] = useState(false);
  const [since] = useState(() => (batch.open.length < batch.entries.length ? Date.now() : 0));
  const others = batch.open.length - 1;
  const settle = (outcomeOf: (entry: Examined) => Outcome): void =>
    batch.settle(forAll ? batch.open : [entry], outcomeOf);

  // The person may have been away to confirm their face.
  useReturn(() => entry.check?.face_unconfirmed && batch.examine(entry));

  function takeCopy({ value, pending }: Copy): void {
    if (!value || pending) return;
    batch.settle([entry], () => asCopy(value));
    if (forAll) void batch.fixRest(value.keepCredit);
  }

  const toSettings = (
    <button type="button" class="link" onClick={() => send("dashboard", { view: "settings" })}>
      Confirm your face
    </button>
  );
  const toConnect = own && entry.check && (
    <OpenlyConnected own={own} tied={entry.check.verdict.tied} onConnected={() => batch.examineOpen()} />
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

  // No button takes the focus: the dialog can open under someone who is still typing.
  const title = useRef<HTMLHeadingElement>(null);
  const focus = (): void => title.current?.focus();
  useLayoutEffect(() => {
    const arrive = (): void => void (document.activeElement === document.body && focus());
    addEventListener("focus", arrive);
    return () => removeEventListener("focus", arrive);
  }, []);
  useLayoutEffect(() => void (document.hasFocus() && focus()), [place, batch.fixing, entry?.error]);

  if (!entry) return null;
  return (
    <div
      class="warning upload"
      data-wide={Boolean(entry.check?.width) && !batch.fixing}
      role="alertdialog"
      aria-modal
      aria-labelledby="title"
      onKeyDown={trap}
    >
      <div class="heading">
        <Logo size={24} name="Primeter" />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it is where the dialog starts, and where Tab comes round to */}
        <h1 id="title" ref={title} tabIndex={0}>
          Before you upload{" "}
          <small dir="auto">
            {entry.file.name}
            {batch.entries.length > 1 && `, ${(place ?? 0) + 1} of ${batch.entries.length}`}
          </small>
        </h1>
      </div>
      {batch.fixing ? <Fixing batch={batch} /> : <Question key={place} batch={batch} own={own} entry={entry} />}
    </div>
  );
}
