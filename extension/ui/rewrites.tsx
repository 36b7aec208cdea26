import type { JSX } from "preact";
import type { Rewrite } from "../api/records";
import { ScorePill } from "./score";
import { toneOf } from "./tone";

const SHOWN = 2;

interface Props {
  /** The safest first. */
  rewrites?: Rewrite[];
  apply(rewrite: Rewrite): void;
}

/** Each button shows the score that the draft would have. */
export function Rewrites({ rewrites, apply }: Props): JSX.Element | null {
  if (!rewrites?.length) return null;
  return (
    <fieldset class="rewrites" aria-label="Safer wording">
      {rewrites.slice(0, SHOWN).map((rewrite) => (
        <button
          key={`${rewrite.start}-${rewrite.end}`}
          type="button"
          class="button"
          // The editor keeps the focus, since some sites fold it away on losing that.
          onMouseDown={(event) => event.preventDefault()}
          onClick={(event) => {
            event.stopPropagation();
            apply(rewrite);
          }}
        >
          <span>{rewrite.label}</span>
          <span aria-hidden>→</span>
          <ScorePill score={rewrite.score} tone={toneOf(rewrite)} />
        </button>
      ))}
    </fieldset>
  );
}
