import type { Account } from "../../api/records";

/** An account's path, both in the API and after `#/` in the page's address. */
export const pathOf = ({ network, id }: Account): string => `accounts/${network}/${encodeURIComponent(id)}`;
