import type { ComponentChild, JSX } from "preact";
import type { Standing } from "../api/records";
import { glanceAt } from "../protocol/situation";
import { ScoreRing } from "../ui/score";
import type { Act } from "./act";
import { AudienceQuestion } from "./audience";
import { Factors } from "./factors";
import { Gaps } from "./gaps";
import { Leaks } from "./leaks";
import { accountName } from "./names";

const TOP_LEAKS = 3;
const UNREAD = {
  what: "some posts on this page",
  why: "Reload it. If this stays, the site has changed and Primeter needs an update.",
};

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
      {standing.needs_audience && <AudienceQuestion answer={(audience) => act("declare", { network, id, audience })} />}
      <Leaks leaks={leaks.slice(0, TOP_LEAKS)} />
      <Gaps unchecked={unread ? [UNREAD, ...unchecked] : unchecked} />
      {unchecked.length > 0 && profile}
      {glance.score !== null && <Factors rating={standing} />}
    </>
  );
}
