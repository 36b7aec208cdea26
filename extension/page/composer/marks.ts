// Marks are drawn over the editor from our shadow root. Writing to its DOM would corrupt the draft,
// and the page could read CSS highlights back to learn which words identify the person.
import type { Span } from "../../protocol/messages";
import { type Field, isField, rangesIn } from "./text";

const TEXT_LAYOUT =
  /^(font|padding|letter-|word-|line-|text-(align|indent|transform)|direction|tab-size|overflow-wrap)/;

const rectsOf = (editor: Element, spans: Span[]): DOMRect[] =>
  rangesIn(editor, spans).flatMap((range) => [...range.getClientRects()]);

/** A field's text has no ranges, so an unseen copy is measured. */
function rectsInField(field: Field, spans: Span[], layer: Element): DOMRect[] {
  const copy = document.createElement("div");
  const style = getComputedStyle(field);
  for (const name of style) if (TEXT_LAYOUT.test(name)) copy.style.setProperty(name, style.getPropertyValue(name));
  copy.className = "copy";
  copy.style.width = `${field.clientWidth}px`;
  copy.style.whiteSpace = field instanceof HTMLInputElement ? "pre" : "pre-wrap";
  copy.textContent = field.value;
  layer.append(copy);
  const [from, to] = [copy.getBoundingClientRect(), field.getBoundingClientRect()];
  const dx = to.x + field.clientLeft - field.scrollLeft - from.x;
  const dy = to.y + field.clientTop - field.scrollTop - from.y;
  const rects = rectsOf(copy, spans).map(({ x, y, width, height }) => new DOMRect(x + dx, y + dy, width, height));
  copy.remove();
  return rects;
}

/** The rectangles of the spans, relative to `layer`, less those scrolled out of the editor's view. */
export function markRects(editor: Element, spans: Span[], layer: Element, host: Element): DOMRect[] {
  if (!spans.length) return [];
  const views: DOMRect[] = [];
  for (let box: Element | null = editor; box && !box.contains(host); box = box.parentElement) {
    if (getComputedStyle(box).overflow !== "visible") views.push(box.getBoundingClientRect());
  }
  const inView = ({ x, y, width, height }: DOMRect): boolean => {
    const [across, down] = [x + width / 2, y + height / 2];
    return views.every((view) => across > view.left && across < view.right && down > view.top && down < view.bottom);
  };
  const origin = layer.getBoundingClientRect();
  return (isField(editor) ? rectsInField(editor, spans, layer) : rectsOf(editor, spans))
    .filter(inView)
    .map(({ x, y, width, height }) => new DOMRect(x - origin.x, y - origin.y, width, height));
}
