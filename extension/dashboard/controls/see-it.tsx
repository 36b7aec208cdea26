import type { JSX } from "preact";

/** The address comes from an archive, so only a web one is linked. */
export function SeeIt({ url }: { url: string | null }): JSX.Element | null {
  return url?.startsWith("https://") ? (
    <a href={url} target="_blank" rel="noreferrer">
      See it
    </a>
  ) : null;
}
