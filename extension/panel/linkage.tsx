import type { JSX } from "preact";
import type { Verdict } from "../api/records";
import type { Tone } from "../ui/tone";

export function Unmasking({ rise }: { rise: Verdict["unmasks"] }): JSX.Element | null {
  if (!rise) return null;
  const [before, after] = [Math.round(rise.before), Math.round(rise.after)];
  return (
    <p class="callout" data-tone="danger">
      <strong>This could unmask you.</strong>
      {after > before && ` The whole account’s score would rise from ${before} to ${after}.`}
    </p>
  );
}

/** They name the person's other accounts, so no site's page may hold them. */
export function Links({ sentences, tone }: { sentences: string[]; tone: Tone }): JSX.Element | null {
  if (!sentences.length) return null;
  return (
    <p class="callout" data-tone={tone}>
      {[...new Set(sentences)].join(" ")}
    </p>
  );
}
