import type { JSX } from "preact";
import drawing from "./logo.svg?raw";

/** Inline, since a site's policy may forbid pictures from anywhere else. The icons are rendered from logo.svg. */
export function Logo({ size, name }: { size: number; name?: string }): JSX.Element {
  return (
    <span
      class="logo"
      role="img"
      aria-label={name}
      aria-hidden={!name}
      style={{ width: `${size}px`, height: `${size}px` }}
      dangerouslySetInnerHTML={{ __html: drawing }}
    />
  );
}
