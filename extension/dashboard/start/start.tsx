import "./start.css";
import type { JSX } from "preact";
import { SITES } from "../../sites";
import { useDemo } from "../demo/frame";
import { Offer } from "../demo/offer";
import { Pairing, useBrowsers } from "../pairing";
import { Passphrase, passphraseTitle } from "../passphrase";
import type { ViewProps } from "../state";
import { Loading } from "./loading";
import { Step } from "./step";
import { TryAPost } from "./try-a-post";

function Steps({ status, health, accounts }: ViewProps): JSX.Element | null {
  const browsers = useBrowsers();
  const open = status.store === "open";
  const paired = browsers.paired.length > 0;
  const count = accounts.value?.length ?? 0;
  if (!browsers.clients.value) return null;
  return (
    <section class="card">
      <h2>{open && paired && count ? "You are set up" : "Check your own accounts"}</h2>
      <ol class="steps">
        <Step title={open ? "Your data is encrypted" : passphraseTitle(status)} done={open}>
          {open ? (
            <p class="muted">What Primeter keeps stays on this computer, and cannot be read without your key.</p>
          ) : (
            <Passphrase status={status} health={health} />
          )}
        </Step>
        <Step title="Add the extension to your browser" done={paired}>
          <Loading folders={status.extension_folders} />
        </Step>
        <Step title={paired ? "The extension is paired" : "Pair the extension"} done={paired}>
          <Pairing browsers={browsers} />
        </Step>
        <Step title="Add an account" done={count > 0}>
          <p class="muted">
            Open your own profile and say that it is yours: Primeter reads your posts as you scroll. Or import an
            archive, which covers every year at once and needs no extension.
          </p>
          <div class="actions">
            {SITES.map(({ label, hosts }) => (
              <a key={label} class="button" href={`https://${hosts[0]}/`} target="_blank" rel="noreferrer">
                Open {label}
              </a>
            ))}
            <a class="button" href="#/import">
              Import an archive
            </a>
          </div>
        </Step>
      </ol>
      {count > 0 && (
        <div class="actions">
          <a class="button primary" href="#/accounts">
            See what your {count === 1 ? "account gives" : "accounts give"} away
          </a>
        </div>
      )}
    </section>
  );
}

export function Start(props: ViewProps): JSX.Element {
  const { store, models } = props.status;
  const demo = useDemo();
  const newcomer = store === "absent" || props.accounts.value?.length === 0;
  return (
    <>
      {store === "locked" && (
        <p class="callout" data-tone="caution">
          <strong>Primeter is locked.</strong> You can still try a post. <a href="#/accounts">Unlock your accounts</a>
        </p>
      )}
      {newcomer && demo === null && <Offer models={models} />}
      <TryAPost
        readiness={[store, ...models.map(({ state }) => state)].join()}
        onDismissed={store === "open" ? props.accounts.reload : undefined}
      />
      {demo === null && <Steps {...props} />}
    </>
  );
}
