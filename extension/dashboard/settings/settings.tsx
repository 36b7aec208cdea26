import type { JSX } from "preact";
import { PassphraseCard } from "../passphrase";
import type { ViewProps } from "../state";
import { Backup } from "./backup";
import { PairedBrowsers } from "./browsers";
import { Dismissals } from "./dismissals";
import { YourFace } from "./face";
import { Models } from "./models";
import { Sites } from "./sites";
import { Tiers } from "./tiers";

export function Settings(props: ViewProps): JSX.Element {
  const { status, health, accounts } = props;
  return (
    <div class="columns">
      <div class="stack">
        {status.store === "open" ? (
          <Tiers onChange={accounts.reload} />
        ) : (
          <PassphraseCard status={status} health={health} />
        )}
        <Backup {...props} />
      </div>
      <div class="stack">
        {status.store === "open" && <YourFace onChange={accounts.reload} />}
        <PairedBrowsers />
        {status.store === "open" && <Dismissals onChange={accounts.reload} />}
        {status.store === "open" && <Sites />}
        <Models models={status.models} />
      </div>
    </div>
  );
}
