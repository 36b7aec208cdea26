// Only the panel can start a scan, and only the end of a scan that it started can withdraw posts.
import { browser } from "wxt/browser";
import type { Network } from "../api/records";
import type { DataOf, ReplyOf, ScanProgress } from "../protocol/messages";
import { siteOf } from "../sites";
import { Refusal } from "./refusal";
import { accountPath, call } from "./server";
import { read, tellAllOfChange, visitIn } from "./tabs";

const LOAD_MS = 60_000;

interface Scan {
  network: Network;
  progress: ScanProgress;
  /** While a page is on its way: when to give it up. */
  awaitedUntil?: number;
}

const keep = (tab: number, scan: Scan): Promise<void> => browser.storage.session.set({ [`scan/${tab}`]: scan });
const drop = (tab: number): Promise<void> => browser.storage.session.remove(`scan/${tab}`);

async function load(tab: number, url: string, scan: Scan): Promise<null> {
  await keep(tab, { ...scan, awaitedUntil: Date.now() + LOAD_MS });
  await browser.tabs.update(tab, { url });
  return null;
}

async function running(tab: number, started_at: string): Promise<Scan> {
  const scan = await read<Scan>(`scan/${tab}`);
  if (scan?.progress.started_at !== started_at || scan.awaitedUntil) throw new Refusal("failed");
  return scan;
}

export async function startScan(tab: number): Promise<null> {
  const { network, account } = (await visitIn(tab)) ?? {};
  const url = network && account?.id && siteOf(network).profileUrl(account);
  if (!url) throw new Refusal("failed");
  const progress = { started_at: new Date().toISOString(), account, posts: 0, flawed: false };
  return load(tab, url, { network, progress });
}

export async function joinScan(tab: number, network: Network): Promise<ReplyOf<"joinScan">> {
  const kept = await read<Scan>(`scan/${tab}`);
  if (!kept) return null;
  const { awaitedUntil = 0, ...scan } = kept;
  if (scan.network !== network || Date.now() > awaitedUntil) return drop(tab).then(() => "interrupted");
  await keep(tab, scan);
  return scan.progress;
}

export async function turnPage(tab: number, { url, started_at, posts, flawed }: DataOf<"turnPage">): Promise<null> {
  const { network, progress } = await running(tab, started_at);
  if (!siteOf(network).hosts.includes(new URL(url).host)) throw new Refusal("failed");
  return load(tab, url, { network, progress: { ...progress, posts, flawed } });
}

export async function endScan(tab: number, { started_at, complete }: DataOf<"endScan">): Promise<number> {
  const { network, progress } = await running(tab, started_at);
  await drop(tab);
  if (!complete) return 0;
  const path = `${accountPath(network, progress.account.id ?? "")}/scans`;
  const { withdrawn } = await call<{ withdrawn: number }>("POST", path, { started_at });
  await tellAllOfChange();
  return withdrawn;
}
