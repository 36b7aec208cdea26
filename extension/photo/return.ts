import { useEffect } from "preact/hooks";

/** When the person comes back from another tab. */
export function useReturn(back: () => unknown): void {
  useEffect(() => {
    const follow = (): unknown => document.hidden || back();
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  });
}
