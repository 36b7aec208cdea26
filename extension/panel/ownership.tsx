import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Identity } from "../api/records";
import type { DataOf } from "../protocol/messages";
import { LABELS } from "../protocol/situation";
import type { Act } from "./act";
import { IdentityChoice } from "./identity";
import { accountName } from "./names";

export function Ownership({ account, act }: { account: DataOf<"declare">; act: Act }): JSX.Element {
  const [identity, setIdentity] = useState<Identity>("real_name");
  const { network, id } = account;
  return (
    <section>
      <h2>{LABELS.unconfirmed}</h2>
      <p class="muted">
        <strong>{accountName(network, account)}</strong> is signed in. Nothing is stored unless it is yours.
      </p>
      <IdentityChoice identity={identity} choose={setIdentity} />
      <div class="actions">
        <button type="button" class="button primary" onClick={() => act("declare", { ...account, identity })}>
          Yes, it’s mine
        </button>
        <button type="button" class="button" onClick={() => act("disown", { network, id, disowned: true })}>
          Not mine
        </button>
      </div>
    </section>
  );
}
