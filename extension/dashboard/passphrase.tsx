import type { JSX } from "preact";
import { Failure } from "./controls/failure";
import { useAction } from "./server/action";
import { useConnection } from "./server/connection";
import { useResource } from "./server/resource";
import type { ViewProps } from "./state";

type Props = Pick<ViewProps, "status" | "health">;

export const passphraseTitle = ({ store }: Props["status"]): string =>
  store === "locked" ? "Unlock Primeter" : "Choose a passphrase";

export function PassphraseFields({ label, choosing }: { label: string; choosing: boolean }): JSX.Element {
  return (
    <>
      <label class="field">
        {label}
        <input
          type="password"
          name="passphrase"
          autocomplete={choosing ? "new-password" : "current-password"}
          required
        />
      </label>
      {choosing && (
        <label class="field">
          The same again
          <input type="password" name="again" autocomplete="new-password" required />
        </label>
      )}
    </>
  );
}

/** Throws if it was to be typed twice, and the two differ. */
export function passphraseIn(form: HTMLFormElement): string {
  const { passphrase = "", again = passphrase } = Object.fromEntries(new FormData(form));
  if (passphrase !== again) throw new Error("The two passphrases differ. Type them again.");
  return String(passphrase);
}

export function Passphrase({ status, health }: Props): JSX.Element {
  const connection = useConnection();
  const { busy, error, run } = useAction();
  const creating = status.store === "absent";
  const inKeyring = useResource<boolean>(creating ? null : "store/keyring").value;
  const submit = (event: Event): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    if (busy) return;
    void run(async () => {
      await connection.call("POST", "store", { passphrase: passphraseIn(form) });
      await health.reload();
    });
  };
  return (
    <form class="passphrase" onSubmit={submit}>
      {creating ? (
        <p>
          It encrypts everything that Primeter keeps about you. Use at least 8 characters; a few words work well.{" "}
          <strong>It cannot be recovered</strong>, so write it down somewhere safe.
        </p>
      ) : (
        <p>
          Your accounts and settings stay encrypted until you{" "}
          {inKeyring ? "let Primeter have its key from this computer’s keyring." : "type your passphrase."}
        </p>
      )}
      {!inKeyring && <PassphraseFields label="Passphrase" choosing={creating} />}
      <Failure error={error} />
      <div class="actions">
        <button type="submit" class="button primary" aria-disabled={busy}>
          {creating ? "Set passphrase" : "Unlock"}
        </button>
      </div>
      {!creating && (
        <p class="muted">
          If you restored a backup, try the backup’s passphrase. A lost one cannot be recovered. In{" "}
          <a href="#/settings">Settings</a> you can restore a backup, or erase what is stored and start again.
        </p>
      )}
    </form>
  );
}

/** Stands in for whatever needs the store, until that is open. */
export function PassphraseCard(props: Props): JSX.Element {
  return (
    <section class="card">
      <h2>{passphraseTitle(props.status)}</h2>
      <Passphrase {...props} />
    </section>
  );
}
