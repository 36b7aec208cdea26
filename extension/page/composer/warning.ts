import type { Decision } from "../../protocol/messages";
import { createFrame } from "../frame";
import { createModal, LOAD_MS } from "../modal";
import type { Stage } from "../stage";

/** Shows the warning over the whole page. Null if its frame never came up. */
export async function warn(ticket: string, stage: Stage): Promise<Decision | null> {
  const { promise, resolve } = Promise.withResolvers<Decision | null>();
  const done = new AbortController();
  const timer = setTimeout(resolve, LOAD_MS, null);
  const frame = createFrame({
    ticket,
    title: "Primeter’s warning",
    scheme: stage.scheme,
    signal: done.signal,
    shown: () => clearTimeout(timer),
    decided: resolve,
  });
  createModal(stage, frame, done.signal, () => resolve("close"))();
  return promise.finally(() => done.abort());
}
