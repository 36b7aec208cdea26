import type { JSX } from "preact";
import { Failure } from "./controls/failure";
import { useAction } from "./server/action";
import { useConnection } from "./server/connection";
import type { ViewProps } from "./state";

type Props = Pick<ViewProps, "status" | "health">;

export const passphraseTitle = ({ store }: Props["status"]): string =>
  store === "locked" ? "Unlock Primeter" : "Choose a passphrase";

export function Passphrase({ status, health }: Props): JSX.Element {
  const connection = useConnection();
  const { busy, error, run } = useAction();
  const creating = status.store === "absent";
  const submit = (event: Event): void => {
    event.preventDefault();
    const { passphrase, again } = Object.fromEntries(new FormData(event.target as HTMLFormElement));
    if (busy) return;
    void run(async () => {
      if (creating && passphrase !== again) throw new Error("The two passphrases differ. Type them again.");
      await connection.call("POST", "store", { passphrase });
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
        <p>Your accounts and settings stay encrypted until you type your passphrase.</p>
      )}
      <label class="field">
        Passphrase
        <input
          type="password"
          name="passphrase"
          autocomplete={creating ? "new-password" : "current-password"}
          required
        />
      </label>
      {creating && (
        <label class="field">
          The same again
          <input type="password" name="again" autocomplete="new-password" required />
        </label>
      )}
      <Failure error={error} />
      <div class="actions">
        <button type="submit" class="button primary" aria-disabled={busy}>
          {creating ? "Set passphrase" : "Unlock"}
        </button>
      </div>
      {!creating && (
        <p class="muted">
          Forgotten it? It cannot be recovered. <code>primeter forget --all</code> erases what is stored, so that you
          can start again.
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
