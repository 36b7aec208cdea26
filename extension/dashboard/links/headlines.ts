import type { LinkedPair } from "../../api/records";
import { type Tone, toneOf } from "../../ui/tone";

const HEADLINES = { high: "Easy to tie together", medium: "Could be tied together", low: "Hard to tie together" };

export const headlineOfPair = (pair: LinkedPair): string =>
  pair.connected ? "Openly connected" : HEADLINES[pair.level];

export const toneOfPair = (pair: LinkedPair): Tone => (pair.connected ? "unknown" : toneOf(pair));
