import { browser } from "wxt/browser";
import type { DataOf, Exchange, Failure, News, ReplyOf, Result } from "./messages";

const CUT_OFF: Failure = { ok: false, trouble: "failed", message: "Primeter was restarted. Reload this page." };

export async function send<T extends Exchange["type"]>(type: T, data: DataOf<T>): Promise<Result<ReplyOf<T>>> {
  try {
    return (await browser.runtime.sendMessage({ type, data })) ?? CUT_OFF;
  } catch {
    return CUT_OFF;
  }
}

export function onNews(listener: (news: News) => void, signal?: AbortSignal): void {
  const receive = (news: News, _sender: unknown, acknowledge: (heard: true) => void): void => {
    acknowledge(true);
    listener(news);
  };
  browser.runtime.onMessage.addListener(receive);
  signal?.addEventListener("abort", () => browser.runtime.onMessage.removeListener(receive));
}
