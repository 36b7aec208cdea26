import type { JSX } from "preact";
import type { Finding } from "../api/records";
import { revealing } from "../protocol/spans";

export type Dismiss = (mark: string) => void;

/** Nothing where the mark is empty, since that finding cannot be dismissed. */
export function NotAboutMe({
  mark,
  what,
  dismiss,
}: {
  mark: string;
  what: string;
  dismiss: Dismiss;
}): JSX.Element | null {
  if (!mark) return null;
  return (
    <button
      type="button"
      class="link"
      aria-label={`This is not about me: ${what}`}
      title="It stops counting, here and from now on. Primeter’s settings can restore it."
      onClick={() => dismiss(mark)}
    >
      This is not about me
    </button>
  );
}

/** A draft's findings that can be dismissed, each with its words. */
export function Findings({
  text,
  findings,
  dismiss,
}: {
  text: string;
  findings: Finding[];
  dismiss: Dismiss;
}): JSX.Element {
  const points = [...text];
  const distinct = new Map(revealing(findings).map((finding) => [finding.mark, finding]));
  distinct.delete("");
  return (
    <ul class="findings">
      {Array.from(distinct, ([mark, { start, end, reason }]) => {
        const words = points.slice(start ?? 0, end ?? 0).join("");
        return (
          <li key={mark}>
            <span title={reason}>{words ? <q dir="auto">{words}</q> : reason}</span>
            <NotAboutMe mark={mark} what={words || reason} dismiss={dismiss} />
          </li>
        );
      })}
    </ul>
  );
}
