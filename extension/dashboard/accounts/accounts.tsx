import "./accounts.css";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { accountName } from "../../panel/names";
import { glanceAt } from "../../protocol/situation";
import { ScorePill } from "../../ui/score";
import { Failure } from "../controls/failure";
import { Progress } from "../controls/progress";
import type { ViewProps } from "../state";
import { AccountDetail } from "./account";
import { pathOf } from "./address";

function NoAccounts(): JSX.Element {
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

export function Accounts({ accounts, rest }: ViewProps): JSX.Element {
  const { value: all, error, reload } = accounts;
  // The extension or a running import may have added to them since they were loaded.
  useEffect(() => void reload(), [reload]);
  if (error) return <Failure error={error} />;
  if (!all) return <Progress label="Adding up your scores…" />;
  const shown = all.find(({ account }) => pathOf(account) === `accounts/${rest}`) ?? all[0];
  if (!shown) return <NoAccounts />;
  return (
    <>
      {all.length > 1 && (
        <nav class="accounts" aria-label="Accounts">
          {all.map((standing) => {
            const { account } = standing;
            const glance = glanceAt({ state: "scored", standing }, 0);
            return (
              <a key={pathOf(account)} href={`#/${pathOf(account)}`} aria-current={standing === shown}>
                <ScorePill {...glance} />
                <span>
                  <strong>{accountName(account.network, account)}</strong> <small>{glance.label}</small>
                </span>
              </a>
            );
          })}
        </nav>
      )}
      <AccountDetail key={pathOf(shown.account)} standing={shown} reload={reload} />
    </>
  );
}
