import type { Network } from "../api/records";

export const networkName = (network: Network): string => network.charAt(0).toUpperCase() + network.slice(1);

type Named = { handle?: string | null; name?: string | null } | null;

export function accountName(network: Network, account: Named): string {
  const called = account?.handle ? `@${account.handle}` : account?.name;
  return called ? `${called} on ${networkName(network)}` : `${networkName(network)} account`;
}

/** For the middle of a sentence about one of the person's own. */
export const ownAccountName = (network: Network, account: Named): string =>
  `${account?.handle || account?.name ? "" : "your "}${accountName(network, account)}`;
