import type { AccountName } from "../api/records";
import { siteOf } from "../sites";
import { accountPath, call } from "./server";

export const expansionPath = ({ network, id }: AccountName): string => `${accountPath(network, id)}/expansion`;

/** For a response that may say how the site's switch stands. */
export async function seeExpansionField(account: AccountName, body: string): Promise<void> {
  const field = siteOf(account.network).expansion?.field;
  if (field && body.includes(field)) await call("POST", `${expansionPath(account)}/captures`, { body }).catch(() => {});
}
