import type { ComponentChild } from "preact";
import type { Span } from "../protocol/messages";

export function marked(text: string, spans: Span[]): ComponentChild[] {
  const parts = spans.flatMap(({ start, end }, index) => [
    text.slice(spans[index - 1]?.end ?? 0, start),
    <mark key={start}>{text.slice(start, end)}</mark>,
  ]);
  return [...parts, text.slice(spans.at(-1)?.end ?? 0)];
}
