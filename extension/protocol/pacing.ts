const SLICE_MS = 8;

/** Runs a job one at a time. Calls made meanwhile lead to one more run, which sees the newest state. */
export function serially(job: () => Promise<void>): () => Promise<void> {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await job();
      }
    } finally {
      running = false;
    }
  };
}

export const pause = (ms: number): Promise<undefined> => new Promise((resolve) => setTimeout(resolve, ms));

/** Hands the thread back to the site every few milliseconds. */
export async function inSlices<T>(entries: Iterable<T>, each: (entry: T) => void, signal: AbortSignal): Promise<void> {
  let since = performance.now();
  for (const entry of entries) {
    if (signal.aborted) return;
    each(entry);
    if (performance.now() - since > SLICE_MS) {
      await pause(0);
      since = performance.now();
    }
  }
}
