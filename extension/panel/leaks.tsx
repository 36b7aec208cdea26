import type { ComponentChild, JSX } from "preact";
import type { Leak } from "../api/records";
import { ScorePill } from "../ui/score";
import { toneOf } from "../ui/tone";
import { type Dismiss, NotAboutMe } from "./dismiss";

interface Props {
  dismiss: Dismiss;
  thumbnail?(slot: number): ComponentChild;
}

function LeakRow({ leak, dismiss, thumbnail }: Props & { leak: Leak }): JSX.Element {
  return (
    <li>
      <ScorePill score={leak.score} tone={toneOf(leak)} />
      <div>
        {leak.picture !== null && thumbnail?.(leak.picture)}
        <strong>{leak.summary}</strong>
        {leak.excerpt && <q dir="auto">{leak.excerpt}</q>}
        <p class="muted">
          {leak.advice}{" "}
          {leak.url?.startsWith("https://") && (
            <a href={leak.url} target="_blank" rel="noreferrer">
              {leak.items > 1 ? `See the worst of ${leak.items}` : "See it"}
            </a>
          )}
        </p>
        <NotAboutMe mark={leak.mark} what={leak.summary} dismiss={dismiss} />
      </div>
    </li>
  );
}

export function Leaks({ leaks, ...props }: Props & { leaks: Leak[] }): JSX.Element | null {
  if (!leaks.length) return null;
  return (
    <section>
      <h3>Top leaks</h3>
      <ul class="rows">
        {leaks.map((leak) => (
          <LeakRow key={leak.summary + leak.excerpt} leak={leak} {...props} />
        ))}
      </ul>
    </section>
  );
}
