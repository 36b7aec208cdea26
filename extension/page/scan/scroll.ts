// Less than a screen, so that a list which draws only what is in view draws every post.
const STRIDE = 0.8;

/** What can scroll a post, innermost first: some sites scroll a pane and not the page. */
function scrollersOf(posts: string): Element[] {
  const { body, documentElement: root } = document;
  const scrollers: Element[] = [];
  const last = [...document.querySelectorAll(posts)].at(-1);
  for (let box = last?.parentElement; box && box !== root; box = box.parentElement) {
    // The body's overflow is the page's, unless the root has one of its own.
    if (box === body && getComputedStyle(root).overflowY === "visible") continue;
    if (/auto|scroll/.test(getComputedStyle(box).overflowY)) scrollers.push(box);
  }
  return [...scrollers, document.scrollingElement ?? root];
}

export function scrollToTop(posts: string): void {
  for (const scroller of scrollersOf(posts)) scroller.scrollTo({ top: 0, behavior: "instant" });
}

/** False at the bottom. */
export function scrollOn(posts: string): boolean {
  const scroller = scrollersOf(posts).find((box) => box.scrollHeight - box.clientHeight - box.scrollTop > 2);
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
  scroller?.scrollBy({ top: STRIDE * Math.min(scroller.clientHeight, innerHeight), behavior });
  return Boolean(scroller);
}
