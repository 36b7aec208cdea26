import { browser } from "wxt/browser";
import { pause, serially } from "../protocol/pacing";
import { type Glance, glanceAt, LABELS, type Situation } from "../protocol/situation";
import { figureOf, type Tone } from "../ui/tone";
import { situationOf } from "./situation";
import { tellAllOfChange } from "./tabs";

const COLOURS: Record<Tone, string> = { safe: "#116b3e", caution: "#864e00", danger: "#b41f2d", unknown: "#4c5568" };
// Shown over every tab, since a tab that the browser keeps the extension out of cannot speak for itself.
const EVERYWHERE: Situation["state"][] = ["withheld", "locked", "old_extension", "old_server"];
// Two minutes in which to type the passphrase.
const UNLOCK_LOOKS = 60;
const LOOK_MS = 2000;

/** With no tab, for all that have no figure of their own. */
export async function showOnToolbar(tabId: number | undefined, glance: Glance, off = false): Promise<void> {
  const { score, tone, label } = glance;
  const text = off ? "off" : label === LABELS.locked ? "lock" : figureOf(score, tone);
  await Promise.all([
    browser.action.setBadgeText({ tabId, text }),
    browser.action.setBadgeBackgroundColor({ tabId, color: COLOURS[tone] }),
    browser.action.setBadgeTextColor({ tabId, color: "#ffffff" }),
    browser.action.setTitle({ tabId, title: `Primeter: ${label}` }),
  ]);
}

async function showEverywhere(): Promise<Situation["state"]> {
  const situation = await situationOf(null);
  if (EVERYWHERE.includes(situation.state)) await showOnToolbar(undefined, glanceAt(situation, 0));
  else await Promise.all([browser.action.setBadgeText({ text: "" }), browser.action.setTitle({ title: "Primeter" })]);
  return situation.state;
}

/** Has to be called as the background starts, or the browser would not wake it for these events. */
export function followTrouble(): void {
  const look = serially(async () => {
    let state = await showEverywhere();
    for (let left = UNLOCK_LOOKS; state === "locked" && left; left--) {
      await pause(LOOK_MS);
      state = await showEverywhere();
      if (state !== "locked") await tellAllOfChange();
    }
  });
  const { runtime, permissions, tabs } = browser;
  for (const event of [runtime.onStartup, permissions.onAdded, permissions.onRemoved, tabs.onActivated]) {
    event.addListener(() => void look());
  }
}
