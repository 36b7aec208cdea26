import type { JSX } from "preact";
import { PassphraseCard } from "../passphrase";
import type { ViewProps } from "../state";
import { PairedBrowsers } from "./browsers";
import { Dismissals } from "./dismissals";
import { YourFace } from "./face";
import { Models } from "./models";
import { Tiers } from "./tiers";

export function Settings({ status, health, accounts }: ViewProps): JSX.Element {
  return (
    <div class="columns">
      {status.store === "open" ? (
        <Tiers onChange={accounts.reload} />
      ) : (
        <PassphraseCard status={status} health={health} />
      )}
      <div class="stack">
        {status.store === "open" && <YourFace onChange={accounts.reload} />}
        <PairedBrowsers />
        {status.store === "open" && <Dismissals onChange={accounts.reload} />}
        <Models models={status.models} />
      </div>
    </div>
  );
}
