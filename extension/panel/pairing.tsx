import type { JSX } from "preact";
import type { Act } from "./act";

export function Pairing({ act }: { act: Act }): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    void act("pair", { code: String(new FormData(event.target as HTMLFormElement).get("code")) });
  };
  return (
    <form onSubmit={submit}>
      <h2>Pair this browser</h2>
      <p class="muted">
        The checking is done by the Primeter program on this computer, so your posts never leave it. Copy the code from
        its start page, or run <code>primeter pair</code>.
      </p>
      <label for="code">Pairing code</label>
      <div class="actions">
        <input id="code" placeholder="XXXX-XXXX-XXXX" autocomplete="off" spellcheck={false} required name="code" />
        <button type="submit" class="button primary">
          Pair
        </button>
      </div>
    </form>
  );
}
