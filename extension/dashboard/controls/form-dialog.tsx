import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../server/action";
import { Failure } from "./failure";
import { Progress } from "./progress";

interface Props {
  verb: string;
  title: string;
  /** Shown while it is under way. */
  work: string;
  danger?: boolean;
  act(form: HTMLFormElement): Promise<void>;
  children: ComponentChildren;
}

/** A button that opens a form, which is emptied when it closes. */
export function FormDialog({ verb, title, work, danger, act, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (open) dialog.current?.showModal();
  }, [open]);
  const { busy, error, run } = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!busy) void run(() => act(event.target as HTMLFormElement).then(() => dialog.current?.close()));
  };
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {verb}…
      </button>
      <dialog
        ref={dialog}
        aria-labelledby={heading}
        onCancel={(event) => busy && event.preventDefault()}
        onClose={() => setOpen(false)}
      >
        <form onSubmit={submit}>
          <h2 id={heading}>{title}</h2>
          {open && children}
          {busy && <Progress label={work} />}
          <Failure error={error} />
          <div class="actions">
            <button type="button" class="button" disabled={busy} onClick={() => dialog.current?.close()}>
              Cancel
            </button>
            <button type="submit" class="button primary" data-tone={danger ? "danger" : undefined} aria-disabled={busy}>
              {verb}
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
