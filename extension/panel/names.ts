import type { Network } from "../api/records";
import { SITES } from "../sites";

export const networkName = (network: Network): string =>
  SITES.find((site) => site.network === network)?.label ?? network;

export function accountName(
  network: Network,
  account: { handle?: string | null; name?: string | null } | null,
): string {
  return `${account?.handle ? `@${account.handle}` : (account?.name ?? "The account")} on ${networkName(network)}`;
}
