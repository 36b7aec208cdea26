// What adapters share for reading a page.

export function cookie(name: string): string | undefined {
  const pair = document.cookie.split("; ").find((entry) => entry.startsWith(`${name}=`));
  return pair?.slice(name.length + 1);
}

/** The closest ancestor that holds a match, which ties an editor to its own submit control. */
export function enclosing(element: Element, selector: string): Element | null {
  let ancestor = element.parentElement;
  while (ancestor && !ancestor.querySelector(selector)) ancestor = ancestor.parentElement;
  return ancestor;
}

/** Sites draw emoji as pictures, which `textContent` would lose. */
export function shownText(node: Node): string {
  if (node instanceof HTMLImageElement) return node.alt;
  return node instanceof Text ? node.data : Array.from(node.childNodes, shownText).join("");
}
