import type { JSX } from "preact";
import { Failure } from "../controls/failure";
import { Progress } from "../controls/progress";
import type { ViewProps } from "../state";
import { Enlarging } from "./enlarging";
import { Eyes } from "./eyes";
import { STAGES, useDemo } from "./frame";
import { Offer } from "./offer";
import { Practice } from "./practice";

const ELSEWHERE = [
  ["overview", "Where she stands"],
  ["facts", "What a stranger can learn"],
  ["links", "What unmasks her pseudonym"],
  ["plan", "Her clean-up plan"],
] as const;

export function Demo({ status, accounts }: ViewProps): JSX.Element | null {
  const demo = useDemo();
  if (demo === undefined) return null;
  if (demo === null) return <Offer models={status.models} />;
  const { stage, share, error, practice } = demo;
  const waiting = error ? <Failure error={error} /> : <Progress label={STAGES[stage]} share={share ?? undefined} />;
  const hasPosts = stage !== "text_models" && stage !== "posts";
  return (
    <>
      <section class="card">
        <p>
          {practice.name} has posted for seven years on X, Facebook, Flickr and Instagram, and keeps a second account
          under a pseudonym. She is invented, but every result is worked out now, just as yours would be.
        </p>
        <div class="actions">
          {ELSEWHERE.map(([view, label]) => (
            <a key={view} class="button" href={`#/${view}`}>
              {label}
            </a>
          ))}
        </div>
      </section>
      <section class="card">
        <h2>1. Browsing and posting</h2>
        <p class="muted">The extension adds the badge, the score on each post and the meter to the real sites.</p>
        {hasPosts ? <Practice demo={demo} standings={accounts.value ?? []} /> : waiting}
      </section>
      <section class="card">
        <h2>2. A selfie that shows only the eyes</h2>
        <p class="muted">Her face is drawn by a generator. This is what she would see before the photo is uploaded.</p>
        {stage === "ready" ? <Eyes account={practice} /> : waiting}
      </section>
      <section class="card">
        <h2>3. The dog or the selfie?</h2>
        <p class="muted">
          Should others be able to enlarge her profile picture? Answer for one dog, and the other follows. The selfie
          does not.
        </p>
        {stage === "ready" ? <Enlarging account={demo.profile_picture} /> : waiting}
      </section>
    </>
  );
}
