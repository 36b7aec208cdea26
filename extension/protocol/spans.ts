import type { Finding } from "../api/records";
import type { Span } from "./messages";

export const revealing = (findings: Finding[]): Finding[] => findings.filter(({ subject }) => subject !== "mention");

/** Turns the server's code points into UTF-16 units. */
export function unitsIn(text: string): (point: number) => number {
  const units = [0];
  for (const character of text) units.push((units.at(-1) ?? 0) + character.length);
  return (point) => units[point] ?? text.length;
}

/** The revealing stretches of a text, in order and merged. */
export function spansIn(text: string, findings: Finding[]): Span[] {
  const unit = unitsIn(text);
  const spans = revealing(findings)
    .flatMap(({ start, end }) => (start == null || end == null ? [] : [{ start: unit(start), end: unit(end) }]))
    .sort((a, b) => a.start - b.start);
  const merged: Span[] = [];
  for (const span of spans) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push(span);
  }
  return merged;
}
