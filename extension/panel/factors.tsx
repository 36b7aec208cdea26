import type { JSX } from "preact";
import type { Standing, Verdict } from "../api/records";

const FACTORS = [
  ["sensitivity", "Sensitivity", "how personal it is"],
  ["linkage", "Linkage", "how surely it ties to you"],
  ["visibility", "Visibility", "how widely it is seen"],
] as const;

export function Factors({ rating, open }: { rating: Standing | Verdict; open?: boolean }): JSX.Element {
  return (
    <section>
      <h3>What makes the score</h3>
      <p class="muted">All three, multiplied: 0 is safest and 100 is worst.</p>
      {FACTORS.map(([factor, name, meaning]) => (
        <details key={factor} class="factor" open={open}>
          <summary>
            <span>
              <strong>{name}</strong> <span class="muted">{meaning}</span>
            </span>
            <span class="bar" role="img" aria-label={`${Math.round(100 * rating[factor])}%`}>
              <i style={{ width: `${100 * rating[factor]}%` }} />
            </span>
          </summary>
          <p class="muted">{rating.explanation[factor].join(" ")}</p>
        </details>
      ))}
    </section>
  );
}
