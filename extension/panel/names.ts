import type { Network } from "../api/records";

export const networkName = (network: Network): string => network.charAt(0).toUpperCase() + network.slice(1);

export function accountName(
  network: Network,
  account: { handle?: string | null; name?: string | null } | null,
): string {
  return `${account?.handle ? `@${account.handle}` : (account?.name ?? "The account")} on ${networkName(network)}`;
}
