import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Identity } from "../api/records";
import type { DataOf } from "../protocol/messages";
import { LABELS } from "../protocol/situation";
import type { Act } from "./act";
import { accountName } from "./names";

const CHOICES: [Identity, string, string][] = [
  ["real_name", "It uses my real name", "People know that it is me."],
  ["pseudonymous", "It is under a pseudonym", "Warn me of anything that could identify me."],
];

export function Ownership({ account, act }: { account: DataOf<"declare">; act: Act }): JSX.Element {
  const [identity, setIdentity] = useState<Identity>("real_name");
  const { network, id } = account;
  return (
    <section>
      <h2>{LABELS.unconfirmed}</h2>
      <p class="muted">
        <strong>{accountName(network, account)}</strong> is signed in. Nothing is stored unless it is yours.
      </p>
      <div class="choices" role="radiogroup" aria-label="How the account is known">
        {CHOICES.map(([value, title, detail]) => (
          <label key={value}>
            <input type="radio" name="identity" checked={identity === value} onChange={() => setIdentity(value)} />
            <span>
              {title} <small>{detail}</small>
            </span>
          </label>
        ))}
      </div>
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
