import type { JSX } from "preact";

/** Inline, since a site's policy may forbid pictures from anywhere else. The icons are rendered from logo.svg. */
export function Logo({ size, name }: { size: number; name?: string }): JSX.Element {
  return (
    <svg class="logo" role="img" aria-label={name} aria-hidden={!name} width={size} height={size} viewBox="0 0 128 128">
      <path
        d="M64 4 114 20Q118 21.5 118 26V60C118 92 96 114 64 125 32 114 10 92 10 60V26Q10 21.5 14 20Z"
        fill="#5548e8"
      />
      <path d="M35.5 80A32 32 0 1 1 92.5 80" fill="none" stroke="#fff" stroke-width="11" stroke-linecap="round" />
      <path d="M64 69 77 53" stroke="#ffd37a" stroke-width="9" stroke-linecap="round" />
      <circle cx="64" cy="69" r="9" fill="#ffd37a" />
    </svg>
  );
}
