import type { JSX } from "preact";
import type { Standing } from "../../api/records";
import { keyOf } from "./choice";

const NAMED = 3;

/** Says that a view may be missing things, so that an empty one is not taken for safe. */
export function Coverage({ all = [], only = "" }: { all: Standing[] | undefined; only?: string }): JSX.Element | null {
  const shown = all.filter((each) => !only || keyOf(each) === only);
  const gaps = [...new Set(shown.flatMap(({ unchecked }) => unchecked.map(({ what }) => what)))];
  if (!gaps.length) return null;
  return (
    <div class="callout coverage" data-tone="unknown">
      <p>
        <strong>There may be more.</strong> Not checked:
      </p>
      <ul>
        {gaps.slice(0, NAMED).map((gap) => (
          <li key={gap}>{gap}</li>
        ))}
        {gaps.length > NAMED && <li>and {gaps.length - NAMED} more</li>}
      </ul>
      <a href="#/accounts">See what to do</a>
    </div>
  );
}
