import type { JSX } from "preact";
import type { Reading } from "../protocol/messages";
import { ScorePill } from "../ui/score";

export type Shown = Omit<Reading, "status">;

export const unscored = (label: string, reason = ""): Shown => ({ score: null, tone: "unknown", label, reason });

/** A chip on a post, or the meter under an editor, which is read out when its words change. */
export function ReadingLine({ reading, kind }: { reading: Shown; kind: "chip" | "tile" | "meter" }): JSX.Element {
  const { tone, label, reason } = reading;
  return (
    <div class={`reading ${kind}`} data-tone={tone} role="note" aria-label="Primeter" title={`${label}. ${reason}`}>
      <ScorePill {...reading} />
      <span class={kind === "tile" ? "visually-hidden" : undefined} role={kind === "meter" ? "status" : undefined}>
        <strong>{label}</strong> {reason}
      </span>
    </div>
  );
}
