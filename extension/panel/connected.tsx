import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Account, AccountName } from "../api/records";
import { send } from "../protocol/send";
import { accountName } from "./names";

interface Props {
  /** The account that the draft is for. */
  own: AccountName;
  tied: Account[];
  onConnected(): void;
}

/** Ends the warnings about each pair that the person does not mean to keep apart. */
export function OpenlyConnected({ own, tied, onConnected }: Props): JSX.Element | null {
  const [error, setError] = useState("");
  async function connect({ network, id }: Account): Promise<void> {
    const answer = await send("connect", { first: own, second: { network, id } });
    setError(answer.ok ? "" : answer.message);
    if (answer.ok) onConnected();
  }
  if (!tied.length) return null;
  return (
    <ul class="findings">
      {tied.map((account) => {
        const name = accountName(account.network, account);
        return (
          <li key={account.network + account.id}>
            <span>This account and {name}</span>
            <button
              type="button"
              class="link"
              aria-label={`They are openly connected: this account and ${name}`}
              title="Primeter stops warning about these two. Its Links page can undo that."
              onClick={() => connect(account)}
            >
              They are openly connected
            </button>
          </li>
        );
      })}
      {error && (
        <li class="error">
          <span role="alert">{error}</span>
        </li>
      )}
    </ul>
  );
}
