import type { ComponentChildren, JSX } from "preact";
import type { Verdict } from "../../api/records";
import { Factors } from "../../panel/factors";
import { Gaps } from "../../panel/gaps";
import { Links } from "../../panel/linkage";
import { audienceAdvice } from "../../ui/audience";
import { ScoreRing } from "../../ui/score";
import { headlineOf, toneOf } from "../../ui/tone";

interface Props {
  verdict?: Verdict;
  error?: string;
  /** The draft has changed since the verdict. */
  stale: boolean;
  /** The marked words, for those who cannot see the marks. */
  words: string[];
  children: ComponentChildren;
}

const INVITATION = "A leak score runs from 0 to 100. The higher it is, the more the post gives away.";

function Fit({ verdict: { adapted = [], suggested_audience } }: { verdict: Verdict }): JSX.Element | null {
  const advice = audienceAdvice(suggested_audience);
  if (!adapted.length && !advice) return null;
  return (
    <p class="callout" data-tone="unknown" dir="auto">
      {adapted.join(" ")} {advice && <strong>{advice}</strong>}{" "}
      {adapted.length > 0 && (
        <a href="#/preferences" target="_blank" rel="noreferrer">
          Your preferences
        </a>
      )}
    </p>
  );
}

export function Outcome({ verdict, error, stale, words, children }: Props): JSX.Element {
  const tone = verdict ? toneOf(verdict) : "unknown";
  const blank = error ? "Not checked" : "Nothing to check yet";
  return (
    <section class="outcome" aria-label="Result">
      <div class="hero" data-tone={tone} role="status" aria-busy={verdict && stale}>
        <ScoreRing score={verdict?.score ?? null} tone={tone} size={84} />
        <div>
          <h2>{verdict ? headlineOf(verdict) : blank}</h2>
          <p>{verdict?.summary ?? error ?? INVITATION}</p>
          {words.length > 0 && <p class="visually-hidden">Revealing words: {words.join(", ")}.</p>}
        </div>
      </div>
      {verdict && (
        <>
          {verdict.advice !== verdict.unchecked[0]?.why && (
            <p class="callout" data-tone={tone}>
              <strong>What to do:</strong> {verdict.advice}
            </p>
          )}
          <Fit verdict={verdict} />
          <Links tone={tone} sentences={verdict.links} />
          {children}
          <Gaps unchecked={verdict.unchecked} />
          {(verdict.score > 0 || verdict.status === "clear") && <Factors rating={verdict} open />}
        </>
      )}
    </section>
  );
}
