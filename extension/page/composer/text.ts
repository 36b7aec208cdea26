import type { Span } from "../../protocol/messages";

const BLOCKS = new Set(["DIV", "P", "LI", "BLOCKQUOTE"]);

export type Field = HTMLTextAreaElement | HTMLInputElement;

export const isField = (editor: Element): editor is Field =>
  editor instanceof HTMLTextAreaElement || editor instanceof HTMLInputElement;

/** The text of a rich editor, and where in it each text node starts. */
function flatten(editor: Element): { text: string; starts: Map<Text, number> } {
  let text = "";
  const starts = new Map<Text, number>();
  const walker = document.createTreeWalker(editor, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text) {
      starts.set(node, text.length);
      text += node.data;
    } else if (node instanceof HTMLImageElement) {
      text += node.alt;
    } else if (node.nodeName === "BR" || (BLOCKS.has(node.nodeName) && text && !text.endsWith("\n"))) {
      text += "\n";
    }
  }
  return { text, starts };
}

export const textIn = (editor: Element): string => (isField(editor) ? editor.value : flatten(editor).text).trimEnd();

/** One range for each text node that a span touches, so that its rectangles hug the words. */
export function rangesIn(editor: Element, spans: Span[]): Range[] {
  return [...flatten(editor).starts].flatMap(([node, offset]) =>
    spans
      .filter(({ start, end }) => start < offset + node.length && end > offset)
      .map(({ start, end }) => {
        const range = new Range();
        range.setStart(node, Math.max(start - offset, 0));
        range.setEnd(node, Math.min(end - offset, node.length));
        return range;
      }),
  );
}
