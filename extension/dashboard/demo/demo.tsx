import type { JSX } from "preact";
import type { ViewProps } from "../state";

export function Demo(_: ViewProps): JSX.Element {
  return (
    <section class="card">
      <p>
        <code>primeter demo</code> shows Primeter on an invented person.
      </p>
    </section>
  );
}
