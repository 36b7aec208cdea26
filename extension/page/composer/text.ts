import type { Span } from "../../protocol/messages";

const BLOCKS = new Set(["DIV", "P", "LI", "BLOCKQUOTE"]);

export type Field = HTMLTextAreaElement | HTMLInputElement;

export const isField = (editor: Element): editor is Field =>
  editor instanceof HTMLTextAreaElement || editor instanceof HTMLInputElement;

/** The text of a rich editor, and where in it each text node, emoji picture and line break starts. */
function flatten(editor: Element): { text: string; starts: Map<Node, number> } {
  let text = "";
  const starts = new Map<Node, number>();
  const walker = document.createTreeWalker(editor, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text || node.nodeName === "IMG" || node.nodeName === "BR") starts.set(node, text.length);
    if (node instanceof Text) {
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

const textNodes = (starts: Map<Node, number>): [Text, number][] =>
  [...starts].filter((entry): entry is [Text, number] => entry[0] instanceof Text);

/** The place in the DOM of an offset in the text. On an empty line, that is beside an element. */
export function pointAt(editor: Element, offset: number): [Node, number] | undefined {
  const { starts } = flatten(editor);
  const inside = textNodes(starts).find(([node, start]) => start <= offset && offset <= start + node.length);
  if (inside) return [inside[0], offset - inside[1]];
  const [node, start = 0] = [...starts].findLast(([, start]) => start <= offset) ?? [];
  if (!node?.parentNode) return undefined;
  return [node.parentNode, [...node.parentNode.childNodes].indexOf(node as ChildNode) + Number(offset > start)];
}

/** One range for each text node that a span touches, so that its rectangles hug the words. */
export function rangesIn(editor: Element, spans: Span[]): Range[] {
  return textNodes(flatten(editor).starts).flatMap(([node, offset]) =>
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
