import type { JSX } from "preact";
import type { Unchecked } from "../api/records";
import { Sentence } from "../ui/sentence";

export function Gaps({ unchecked }: { unchecked: Unchecked[] }): JSX.Element | null {
  if (!unchecked.length) return null;
  return (
    <div class="callout" data-tone="unknown">
      {unchecked.map(({ what, why }) => (
        <p key={what + why}>
          <strong>Not checked: {what}.</strong> <Sentence text={why} />
        </p>
      ))}
    </div>
  );
}
