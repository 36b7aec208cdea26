import type { JSX } from "preact";
import type { Standing } from "../api/records";
import { glanceAt } from "../protocol/situation";
import { ScoreRing } from "../ui/score";
import type { Act } from "./act";
import { AudienceQuestion } from "./audience";
import { Factors } from "./factors";
import { Gaps } from "./gaps";
import { Leaks } from "./leaks";
import { accountName } from "./names";
import { Report } from "./report";

const TOP_LEAKS = 3;
const UNREAD = {
  what: "some posts on this page",
  why: "Reload it. If this stays, the site has changed and Primeter needs an update.",
};

interface Props {
  standing: Standing;
  unread: number;
  tab: number;
  act: Act;
}

export function AccountStanding({ standing, unread, tab, act }: Props): JSX.Element {
  const { account, leaks, unchecked } = standing;
  const { network, id } = account;
  const glance = glanceAt({ state: "scored", standing }, unread);
  // The popup would cover the scan's progress.
  const scan = (): Promise<void> => act("scan", { tab }).then(() => window.close());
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
      <Leaks leaks={leaks.slice(0, TOP_LEAKS)} dismiss={(mark) => act("dismiss", { mark })} />
      <Gaps unchecked={unread ? [UNREAD, ...unchecked] : unchecked} />
      {unread > 0 && <Report tab={tab} network={network} />}
      <section>
        <button type="button" class="button" onClick={scan}>
          Scan my profile
        </button>
        <p class="muted">Opens your profile in this tab and scrolls through it. Deleted posts then stop counting.</p>
      </section>
      {glance.score !== null && <Factors rating={standing} />}
    </>
  );
}
