import { browser } from "wxt/browser";
import type { Glance } from "../protocol/situation";
import { figureOf, type Tone } from "../ui/tone";

const COLOURS: Record<Tone, string> = { safe: "#116b3e", caution: "#864e00", danger: "#b41f2d", unknown: "#4c5568" };

export async function showOnToolbar(tabId: number, { score, tone, label }: Glance, off: boolean): Promise<void> {
  await Promise.all([
    browser.action.setBadgeText({ tabId, text: off ? "off" : figureOf(score, tone) }),
    browser.action.setBadgeBackgroundColor({ tabId, color: COLOURS[tone] }),
    browser.action.setBadgeTextColor({ tabId, color: "#ffffff" }),
    browser.action.setTitle({ tabId, title: `Primeter: ${label}` }),
  ]);
}
