import { inSlices, serially } from "../protocol/pacing";

export interface Watch {
  selector: string;
  /** Called for each match that is there, appears, or changes inside. */
  seen(element: HTMLElement): void;
}

/** The one observer of the page. Returns a function that reports every match again. */
export function observe(watches: Watch[], signal: AbortSignal): () => void {
  const any = watches.map(({ selector }) => selector).join(",");
  const touched = new Set<Element>();
  const added = new Set<Element>();

  function* matches(): Generator<Element> {
    for (const root of added) {
      added.delete(root);
      touched.add(root);
      yield* root.querySelectorAll(any);
    }
    for (const element of touched) {
      touched.delete(element);
      // An editor can sit inside a post.
      for (let match = element.closest(any); match; match = match.parentElement?.closest(any) ?? null) yield match;
    }
  }

  function report(element: Element): void {
    if (!(element instanceof HTMLElement && element.isConnected)) return;
    for (const { selector, seen } of watches) if (element.matches(selector)) seen(element);
  }

  const drain = serially(() => inSlices(matches(), report, signal));
  const observer = new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      const element = target instanceof Element ? target : target.parentElement;
      if (element) touched.add(element);
      for (const node of addedNodes) if (node instanceof Element) added.add(node);
    }
    void drain();
  });
  observer.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["href", "contenteditable"],
  });
  signal.addEventListener("abort", () => observer.disconnect());

  return () => {
    added.add(document.documentElement);
    void drain();
  };
}
