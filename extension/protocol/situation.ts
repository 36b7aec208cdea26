import type { Standing } from "../api/records";
import { headlineOf, type Tone, toneOf } from "../ui/tone";

export type Trouble =
  "unpaired" | "down" | "impostor" | "locked" | "withheld" | "old_extension" | "old_server" | "failed";

/** Where things stand for one tab. */
export type Situation =
  | { state: Trouble; message: string }
  | { state: "off" | "elsewhere" | "signed_out" | "unidentified" | "unconfirmed" | "not_mine" }
  | { state: "scored"; standing: Standing };

export interface Glance {
  score: number | null;
  tone: Tone;
  label: string;
}

export const LABELS: Record<Exclude<Situation["state"], "scored">, string> = {
  unpaired: "Not paired yet",
  down: "Primeter is not running",
  impostor: "Another program has Primeter’s port",
  locked: "Locked, click to unlock",
  withheld: "Not checked: access is needed",
  old_extension: "Update the extension",
  old_server: "Update the Primeter program",
  failed: "Could not check",
  off: "Switched off",
  elsewhere: "Nothing to check here",
  signed_out: "No signed-in account found",
  unidentified: "Open your profile for a score",
  unconfirmed: "Is this account yours?",
  not_mine: "Not your account",
};

export function glanceAt(situation: Situation, unread: number): Glance {
  if (situation.state !== "scored") return { score: null, tone: "unknown", label: LABELS[situation.state] };
  const { standing } = situation;
  const tone = toneOf(standing);
  const score = standing.items > standing.waiting ? standing.score : null;
  const partial = (label: string): Glance => ({ score, tone: tone === "safe" ? "unknown" : tone, label });
  if (unread) return partial(`Could not read ${unread} ${unread === 1 ? "post" : "posts"} here`);
  if (standing.waiting) return partial("Reading your posts…");
  if (!standing.items) return partial(LABELS.unidentified);
  return { score, tone, label: headlineOf(standing) };
}
