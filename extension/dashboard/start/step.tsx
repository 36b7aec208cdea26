import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  done: boolean;
  children: ComponentChildren;
}

export function Step({ title, done, children }: Props): JSX.Element {
  const details = useRef<HTMLDetailsElement>(null);
  // Folding would drop the focus. It is read before the render, which may remove the focused control.
  const focused = details.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (done && focused) details.current?.querySelector("summary")?.focus();
  }, [done]);
  return (
    <li data-done={done}>
      <details ref={details} open={!done}>
        <summary aria-live="polite">
          {title}
          {done && <small>Done</small>}
        </summary>
        <section>{children}</section>
      </details>
    </li>
  );
}
