import type { Decision } from "../../protocol/messages";
import { createFrame } from "../frame";
import type { Stage } from "../stage";

const LOAD_MS = 8000;
const TITLE = "Primeter’s warning";

/** Shows the warning over the whole page. Null if its frame never came up. */
export async function warn(ticket: string, stage: Stage): Promise<Decision | null> {
  const { promise, resolve } = Promise.withResolvers<Decision | null>();
  const done = new AbortController();
  const timer = setTimeout(resolve, LOAD_MS, null);
  const frame = createFrame({
    ticket,
    title: TITLE,
    scheme: stage.scheme,
    signal: done.signal,
    shown: () => clearTimeout(timer),
    decided: resolve,
  });
  // A modal dialog sits above the site's own and makes it inert, which also stills its focus trap.
  const dialog = document.createElement("dialog");
  dialog.ariaLabel = TITLE;
  dialog.append(frame);
  dialog.addEventListener("close", () => resolve("close"));
  stage.signal.addEventListener("abort", () => resolve("close"), { signal: done.signal });
  const mount = stage.mount("warning");
  mount.inside.append(dialog);
  mount.place();
  dialog.showModal();
  frame.focus();

  const decision = await promise;
  dialog.close();
  done.abort();
  mount.remove();
  return decision;
}
