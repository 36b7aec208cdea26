import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { useAction } from "../server/action";
import { Failure } from "./failure";

interface Props {
  verb: string;
  /** What the verb is done to. */
  object: string;
  /** Shows the object on the button, where nothing beside it does. */
  named?: boolean;
  act(): Promise<void>;
  children: ComponentChildren;
}

/** A button that asks first. */
export function Confirm({ verb, object, named, act, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();
  const { busy, error, run } = useAction();
  const confirm = async (): Promise<void> => {
    await act();
    dialog.current?.close();
    // The button goes with its object, so the focus needs another place.
    document.querySelector("h1")?.focus({ preventScroll: true });
  };
  return (
    <>
      <button type="button" class="button" aria-label={`${verb} ${object}`} onClick={() => dialog.current?.showModal()}>
        {named ? `${verb} ${object}` : verb}…
      </button>
      <dialog ref={dialog} aria-labelledby={title}>
        <section>
          <h2 id={title}>
            {verb} {object}?
          </h2>
          <p>{children}</p>
          <Failure error={error} />
          <div class="actions">
            <button type="button" class="button" onClick={() => dialog.current?.close()}>
              Cancel
            </button>
            <button
              type="button"
              class="button primary"
              data-tone="danger"
              disabled={busy}
              onClick={() => run(confirm)}
            >
              {verb}
            </button>
          </div>
        </section>
      </dialog>
    </>
  );
}
