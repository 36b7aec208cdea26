import type { ComponentChild, JSX } from "preact";
import type { Audience, Leak, Standing } from "../api/records";
import { glanceAt } from "../protocol/situation";
import { ScorePill, ScoreRing } from "../ui/score";
import { toneOf } from "../ui/tone";
import type { Act } from "./act";
import { Gaps } from "./gaps";
import { accountName } from "./names";

const TOP_LEAKS = 3;
const FACTORS = [
  ["sensitivity", "Sensitivity", "how personal it is"],
  ["linkage", "Linkage", "how surely it ties to you"],
  ["visibility", "Visibility", "how widely it is seen"],
] as const;
const AUDIENCES: [Audience, string][] = [
  ["public", "Anyone"],
  ["friends", "Friends"],
  ["only_me", "Only me"],
];
const UNREAD = {
  what: "some posts on this page",
  why: "Reload it. If this stays, the site has changed and Primeter needs an update.",
};

function LeakRow({ leak }: { leak: Leak }): JSX.Element {
  return (
    <li>
      <ScorePill score={leak.score} tone={toneOf(leak)} />
      <div>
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
      </div>
    </li>
  );
}

function Factors({ standing }: { standing: Standing }): JSX.Element {
  return (
    <section>
      <h3>What makes the score</h3>
      {FACTORS.map(([factor, name, meaning]) => (
        <details key={factor} class="factor">
          <summary>
            <span>
              <strong>{name}</strong> <span class="muted">{meaning}</span>
            </span>
            <span class="bar" role="img" aria-label={`${Math.round(100 * standing[factor])}%`}>
              <i style={{ width: `${100 * standing[factor]}%` }} />
            </span>
          </summary>
          <p class="muted">{standing.explanation[factor].join(" ")}</p>
        </details>
      ))}
    </section>
  );
}

interface Props {
  standing: Standing;
  unread: number;
  /** A link to the person's own profile. */
  profile: ComponentChild;
  act: Act;
}

export function AccountStanding({ standing, unread, profile, act }: Props): JSX.Element {
  const { account, leaks, unchecked } = standing;
  const { network, id } = account;
  const glance = glanceAt({ state: "scored", standing }, unread);
  return (
    <>
      <section class="hero" data-tone={glance.tone}>
        <ScoreRing {...glance} />
        <div>
          <p class="muted">{accountName(network, account)}</p>
          <h2>{glance.label}</h2>
          {!(unread && standing.status === "clear") && <p>{standing.summary}</p>}
        </div>
      </section>
      {!standing.items && profile}
      {standing.needs_audience && (
        <section class="callout" data-tone="caution">
          <p>
            <strong>Who can see your posts?</strong> Until you say, they count as public.
          </p>
          <div class="actions">
            {AUDIENCES.map(([audience, label]) => (
              <button
                key={audience}
                type="button"
                class="button"
                onClick={() => act("declare", { network, id, audience })}
              >
                {label}
              </button>
            ))}
          </div>
        </section>
      )}
      {leaks.length > 0 && (
        <section>
          <h3>Top leaks</h3>
          <ul class="rows">
            {leaks.slice(0, TOP_LEAKS).map((leak) => (
              <LeakRow key={leak.summary + leak.excerpt} leak={leak} />
            ))}
          </ul>
        </section>
      )}
      <Gaps unchecked={unread ? [UNREAD, ...unchecked] : unchecked} />
      {glance.score !== null && <Factors standing={standing} />}
    </>
  );
}
