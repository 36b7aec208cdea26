import type { Network, Receipt, Verdict } from "../api/records";
import type { Handlers, PageExchange, Reading } from "../protocol/messages";
import { glanceAt } from "../protocol/situation";
import { revealing, spansIn } from "../protocol/spans";
import { audienceAdvice } from "../ui/audience";
import { headlineOf, toneOf } from "../ui/tone";
import { check, review, rewritesOf } from "./drafts";
import { expansionPath, seeExpansionField } from "./expansion";
import { keepPictures } from "./pictures";
import { endScan, joinScan, turnPage } from "./scans";
import { accountPath, call } from "./server";
import { situationOf } from "./situation";
import { issueTicket, keepFit, keepVisit } from "./tabs";
import { showOnToolbar } from "./toolbar";

const WITHOUT_FINDINGS = {
  clear: "Nothing personal found.",
  warn: "Primeter says why before it is posted.",
  incomplete: "",
};

const QUIETENED = "You usually share this, so it will not be held.";

const isQuietened = ({ status, adapted }: Verdict): boolean => status !== "warn" && Boolean(adapted?.length);

/** Built from the findings alone: `links` and `tied` name the person's other accounts, and `adapted` their topics. */
function readingOf(verdict: Verdict): Reading {
  const { score, status, summary, findings, unchecked } = verdict;
  const worstFirst = (a: string, b: string): number => Number(summary.includes(b)) - Number(summary.includes(a));
  const reasons = [...new Set(revealing(findings).map(({ reason }) => reason))].sort(worstFirst).slice(0, 2);
  const gaps = unchecked.length ? [`Not checked: ${unchecked.map(({ what }) => what).join(", ")}.`] : [];
  const found = [...reasons, ...gaps].join(" ") || WITHOUT_FINDINGS[status];
  const next = isQuietened(verdict) ? QUIETENED : audienceAdvice(verdict.suggested_audience);
  const reason = `${found} ${next}`.trim();
  return { score, status, reason, tone: toneOf(verdict), label: headlineOf(verdict) };
}

export const PAGE_HANDLERS: Handlers<PageExchange, { network: Network; tab: number }> = {
  async visit({ account, unread, drafting, switchOn }, { network, tab }) {
    const visit = { network, account, unread, drafting, switchOn };
    await keepVisit(tab, visit);
    const situation = await situationOf(visit);
    const glance = glanceAt(situation, unread);
    await showOnToolbar(tab, glance, situation.state === "off");
    return {
      ...glance,
      state: situation.state,
      waiting: situation.state === "scored" && situation.standing.waiting > 0,
    };
  },

  async identify(data, { network }) {
    return (await call<{ id: string | null }>("POST", `networks/${network}/owner`, data)).id;
  },

  async capture({ account, capture }, { network }) {
    const { pictures, ...receipt } = await call<Receipt>("POST", `${accountPath(network, account)}/captures`, capture);
    keepPictures(network, account, pictures);
    await seeExpansionField({ network, id: account }, capture.body);
    return receipt;
  },

  async readings({ account, ids }, { network }) {
    const path = `${accountPath(network, account)}/verdicts`;
    const { verdicts } = await call<{ verdicts: Record<string, Verdict> }>("POST", path, { ids });
    return Object.fromEntries(Object.entries(verdicts).map(([id, verdict]) => [id, readingOf(verdict)]));
  },

  async check(draft, { network, tab }) {
    const verdict = await check({ ...draft, network });
    const { adapted, suggested_audience } = verdict;
    const teachable = isQuietened(verdict) || (verdict.status !== "warn" && draft.checked?.length);
    void keepFit(tab, { adapted, suggested_audience, passing: teachable ? { ...draft, network } : undefined });
    return { ...readingOf(verdict), marks: spansIn(draft.text, verdict.findings) };
  },

  rewrites: (draft, { network }) => rewritesOf({ ...draft, network }),

  async review({ drafts: unchecked, trusted }, { network, tab }) {
    const drafts = await Promise.all(unchecked.map((draft) => review({ ...draft, network })));
    const risky = drafts.some(({ verdict }) => verdict.status === "warn");
    return risky ? issueTicket(tab, { kind: "warning", drafts, teaches: trusted }) : null;
  },

  upload: ({ account, audience, profilePicture }, { network, tab }) =>
    issueTicket(tab, { kind: "upload", network, account, audience, profilePicture }),

  pictureChanged: ({ account }, { network }) => call("POST", `${expansionPath({ network, id: account })}/changes`),

  seeSwitch: ({ account, on }, { network }) =>
    call("POST", `${expansionPath({ network, id: account })}/switch`, { on }),

  panel: (_, { tab }) => issueTicket(tab, { kind: "panel" }),

  joinScan: (_, { network, tab }) => joinScan(tab, network),
  turnPage: (data, { tab }) => turnPage(tab, data),
  endScan: (data, { tab }) => endScan(tab, data),
};
