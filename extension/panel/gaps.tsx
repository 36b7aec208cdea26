import type { JSX } from "preact";
import type { Unchecked } from "../api/records";

export function Gaps({ unchecked }: { unchecked: Unchecked[] }): JSX.Element | null {
  if (!unchecked.length) return null;
  return (
    <div class="callout" data-tone="unknown">
      {unchecked.map(({ what, why }) => (
        <p key={what + why}>
          <strong>Not checked: {what}.</strong> {why}
        </p>
      ))}
    </div>
  );
}
