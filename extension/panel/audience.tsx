import type { JSX } from "preact";
import type { Audience } from "../api/records";

export const AUDIENCES: [Audience, string][] = [
  ["public", "Anyone"],
  ["friends", "Friends"],
  ["only_me", "Only me"],
];

export function AudienceQuestion({ answer }: { answer(audience: Audience): void }): JSX.Element {
  return (
    <section class="callout" data-tone="caution">
      <p>
        <strong>Who can see your posts?</strong> Until you say, they count as public.
      </p>
      <div class="actions">
        {AUDIENCES.map(([audience, label]) => (
          <button key={audience} type="button" class="button" onClick={() => answer(audience)}>
            {label}
          </button>
        ))}
      </div>
    </section>
  );
}
