import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

interface Props {
  title: string;
  closed(): void;
  children: ComponentChildren;
}

/** For news that must be read, wherever the page has scrolled to. */
export function Notice({ title, closed, children }: Props): JSX.Element {
  const [dialog, heading] = [useRef<HTMLDialogElement>(null), useId()];
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={closed}>
      <section>
        <h2 id={heading}>{title}</h2>
        <p>{children}</p>
        <div class="actions">
          <button type="button" class="button primary" onClick={() => dialog.current?.close()}>
            OK
          </button>
        </div>
      </section>
    </dialog>
  );
}
