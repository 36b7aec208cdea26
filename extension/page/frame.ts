import { browser } from "wxt/browser";
import type { Decision } from "../protocol/messages";
import { onNews } from "../protocol/send";
import type { Scheme } from "./stage";

interface Options {
  ticket: string;
  title: string;
  scheme: Scheme;
  signal: AbortSignal;
  shown?(height: number): void;
  decided?(decision: Decision): void;
}

/** An extension-origin frame. It never speaks by a message to the window, which the page could forge. */
export function createFrame({ ticket, title, scheme, signal, shown, decided }: Options): HTMLIFrameElement {
  const frame = document.createElement("iframe");
  frame.title = title;
  // A frame is see-through only while it has the same scheme as its document.
  frame.dataset.scheme = scheme;
  frame.src = `${browser.runtime.getURL("/frame.html")}#${new URLSearchParams({ ticket, scheme })}`;
  onNews((news) => {
    if (news.type === "shown" && news.ticket === ticket) shown?.(news.height);
    if (news.type === "decided" && news.ticket === ticket) decided?.(news.decision);
  }, signal);
  // After a dialog around it has closed and given the focus back.
  signal.addEventListener("abort", () => queueMicrotask(() => frame.remove()));
  return frame;
}
