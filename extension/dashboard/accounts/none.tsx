import type { JSX } from "preact";

export function NoAccounts(): JSX.Element {
  return (
    <section class="card empty">
      <h2>No accounts yet</h2>
      <p class="muted">Import an archive, or open your own profile in a browser that has the extension.</p>
      <div class="actions">
        <a class="button primary" href="#/import">
          Import an archive
        </a>
        <a class="button" href="#/">
          Set up the extension
        </a>
      </div>
    </section>
  );
}
