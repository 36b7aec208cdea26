import type { JSX } from "preact";
import type { ModelState } from "../../api/records";
import { Failure } from "../controls/failure";
import { useAction } from "../server/action";
import { useConnection } from "../server/connection";

export function Offer({ models }: { models: ModelState[] }): JSX.Element {
  const connection = useConnection();
  const { busy, error, run } = useAction();
  const start = async (): Promise<void> =>
    location.assign((await connection.call<{ url: string }>("POST", "demo")).url);
  const downloading = models.some(({ state }) => state === "preparing" || state === "missing");
  return (
    <section class="card" aria-label="Demo">
      <div class="setting">
        <p class="offer">
          <strong>See it in a minute, on an invented person.</strong>{" "}
          <span class="muted">
            It needs no account, extension or passphrase, and keeps nothing.
            {downloading && " Each part fills in as its model arrives."}
          </span>
        </p>
        <button type="button" class="button primary" aria-disabled={busy} onClick={() => busy || run(start)}>
          {busy ? "Starting…" : "Start the demo"}
        </button>
      </div>
      <Failure error={error} />
    </section>
  );
}
