import type { JSX } from "preact";

/** Without a share, it shows only that work is going on. */
export function Progress({ label, share }: { label: string; share?: number }): JSX.Element {
  return (
    <div class="progress">
      <span role="status">{label}</span>
      {share === undefined ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <>
          <span class="muted">{Math.floor(100 * share)}%</span>
          <progress key="known" aria-label={label} value={share} />
        </>
      )}
    </div>
  );
}
