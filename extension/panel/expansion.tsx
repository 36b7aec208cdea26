import "./expansion.css";
import type { JSX } from "preact";
import type { ExpansionSuggestion } from "../protocol/messages";

/** The suggestion for one profile picture, with its category and its reason. */
export function Suggested({ suggestion }: { suggestion: ExpansionSuggestion }): JSX.Element {
  const { allowed, asks, label, reason } = suggestion;
  const stated = allowed ? "Others may enlarge this picture" : "Keep this picture small";
  return (
    <div class="suggested" aria-live="polite">
      <strong>{asks ? "Should others be able to enlarge this picture?" : stated}</strong>
      <p class="muted">
        <bdi>{label}</bdi>. {reason}
      </p>
    </div>
  );
}

export function Steps({ steps }: { steps: readonly string[] }): JSX.Element | null {
  if (!steps.length) return null;
  return (
    <ul class="expansion-steps muted">
      {steps.map((step) => (
        <li key={step}>{step}</li>
      ))}
    </ul>
  );
}

/** For a picture that asks. The suggested answer stands out. */
export function Answers({ suggested, answer }: { suggested: boolean; answer(allowed: boolean): void }): JSX.Element {
  return (
    <div class="actions">
      {[true, false].map((allowed) => (
        <button
          key={allowed}
          type="button"
          class={allowed === suggested ? "button primary" : "button"}
          onClick={() => answer(allowed)}
        >
          {allowed ? "Allow" : "Do not allow"}
        </button>
      ))}
    </div>
  );
}

export function Automatic({ on, set }: { on: boolean; set(on: boolean): void }): JSX.Element {
  return (
    <label class="tick muted">
      <input type="checkbox" checked={on} onChange={() => set(!on)} />
      Set the switch for me whenever I open Instagram’s privacy settings
    </label>
  );
}

export const switchState = (on: boolean | null): string =>
  on === null
    ? "Primeter has not seen how Instagram’s switch stands."
    : `Instagram’s switch was last seen ${on ? "on" : "off"}.`;
