import { useEffect, useState } from "preact/hooks";

const PAUSE_MS = 100;

/** The value as it was at the last pause in typing or dragging. */
export function useSettled(value: string): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
