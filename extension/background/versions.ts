// The extension judges the fit, from a status that every release of the server gives.
import { browser } from "wxt/browser";
import { Refusal } from "./refusal";
import { read } from "./tabs";

// Shorter than a restart of the server, and long enough that typing does not pay for the question at each key.
const TRUST_MS = 1000;

/** Releases that differ only in their last number fit each other. */
const seriesOf = (version: string): string => version.split(".", 2).join(".");

export async function requireFit(serverVersion: () => Promise<string>): Promise<void> {
  if (Math.abs(Date.now() - ((await read<number>("fitted")) ?? 0)) < TRUST_MS) return;
  const [own, server] = [browser.runtime.getManifest().version, await serverVersion()];
  const order = seriesOf(own).localeCompare(seriesOf(server), "en", { numeric: true });
  if (!order) return browser.storage.session.set({ fitted: Date.now() });
  const { trouble, message } = new Refusal(order < 0 ? "old_extension" : "old_server");
  throw new Refusal(
    trouble,
    `Nothing is checked while this extension is version ${own} and the Primeter program is ${server}. ${message}`,
  );
}
