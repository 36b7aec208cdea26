import "./accounts.css";
import type { JSX } from "preact";
import { accountName } from "../../panel/names";
import { glanceAt } from "../../protocol/situation";
import { ScorePill } from "../../ui/score";
import type { ViewProps } from "../state";
import { AccountDetail } from "./account";
import { pathOf } from "./address";

export function Accounts({ accounts, rest }: ViewProps): JSX.Element | null {
  const { value: all = [], reload } = accounts;
  const shown = all.find(({ account }) => pathOf(account) === `accounts/${rest}`) ?? all[0];
  if (!shown) return null;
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
