// The person can take any host away from an extension, and Firefox grants none that an update adds.
import { browser } from "wxt/browser";
import type { Network } from "../api/records";
import { accessNeeded } from "../protocol/origins";
import { Refusal } from "./refusal";

export async function requireAccess(off: Network[]): Promise<void> {
  const needed = accessNeeded(off);
  const granted = await Promise.all(needed.map(({ origins }) => browser.permissions.contains({ origins })));
  const names = needed.filter((_, at) => !granted[at]).map(({ name }) => name);
  if (!names.length) return;
  const list = new Intl.ListFormat("en").format(names);
  throw new Refusal("withheld", `Your browser does not give this extension full access to ${list}.`);
}
