import { browser } from "wxt/browser";
import type { Standing } from "../api/records";
import { serveFile } from "../protocol/courier";
import type { Handlers, PanelExchange } from "../protocol/messages";
import { reviewWithRewrites } from "./drafts";
import { startScan } from "./scans";
import { accountPath, call, pair, request } from "./server";
import { situationOf } from "./situation";
import { promptFor, tell, tellAllOfChange, unrecognisedIn, visitIn, voidTicket } from "./tabs";
import { disowned, switchedOff } from "./vault";

export const PANEL_HANDLERS: Handlers<PanelExchange, { tab: number }> = {
  pair: ({ code }) => pair(code).then(tellAllOfChange),

  async overview({ tab }) {
    const visit = tab === undefined ? null : await visitIn(tab);
    const situation = await situationOf(visit);
    const accounts = situation.state === "elsewhere" ? await call<Standing[]>("GET", "accounts") : [];
    return { visit, situation, accounts, off: await switchedOff.all() };
  },

  declare: ({ network, id, ...declared }) => call("PUT", accountPath(network, id), declared).then(tellAllOfChange),

  disown: (data) => disowned.put(`${data.network}/${data.id}`, data.disowned).then(tellAllOfChange),

  switch: ({ network, on }) => switchedOff.put(network, !on).then(tellAllOfChange),

  dismiss: ({ mark }) => call("PUT", `dismissals/${mark}`).then(tellAllOfChange),

  connect: (pair) => call("PUT", "linkage/connection", { ...pair, connected: true }).then(tellAllOfChange),

  recheck: (drafts) => Promise.all(drafts.map(reviewWithRewrites)),

  scan: ({ tab }) => startScan(tab),

  shapes: async ({ tab }) => Promise.all((await unrecognisedIn(tab)).map((body) => call("POST", "shapes", { body }))),

  async dashboard(data) {
    const { url } = await call<{ url: string }>("POST", "links");
    await browser.tabs.create({ url: data ? `${url}/${data.view}` : url });
    return null;
  },

  photo: ({ route, query, channel }) =>
    serveFile(channel, async (file) => (await request("POST", `${route}?${query}`, file)).blob()),

  prompt: async ({ ticket }, { tab }) => ({ ...(await promptFor(tab, ticket)), tab }),

  async shown(data, { tab }) {
    await tell(tab, { type: "shown", ...data });
    return null;
  },

  async decide(data, { tab }) {
    await voidTicket(tab, await promptFor(tab, data.ticket));
    await tell(tab, { type: "decided", ...data });
    return null;
  },
};
