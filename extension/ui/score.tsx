import type { JSX } from "preact";
import { figureOf, type Tone } from "./tone";

interface Props {
  /** From 0 to 100; null where there is none. */
  score: number | null;
  tone: Tone;
}

const spoken = (score: number | null): string =>
  score === null ? "No leak score" : `Leak score ${Math.round(score)} of 100`;

export function ScorePill({ score, tone }: Props): JSX.Element {
  return (
    <span class="score-pill" data-tone={tone} role="img" aria-label={spoken(score)}>
      {figureOf(score, tone)}
    </span>
  );
}

export function ScoreRing({ score, tone, size = 72 }: Props & { size?: number }): JSX.Element {
  return (
    <svg
      class="score-ring"
      data-tone={tone}
      role="img"
      aria-label={spoken(score)}
      viewBox="0 0 100 100"
      width={size}
      height={size}
    >
      <circle cx="50" cy="50" r="45" />
      {score !== null && (
        <circle
          class="arc"
          cx="50"
          cy="50"
          r="45"
          pathLength="100"
          stroke-dasharray={`${score} 100`}
          transform="rotate(-90 50 50)"
        />
      )}
      <text x="50" y="50">
        {figureOf(score, tone)}
      </text>
    </svg>
  );
}
