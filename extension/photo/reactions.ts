import type { Outcome, Reaction, Upload } from "../protocol/messages";
import type { Batch, Entry } from "./batch";

/** Once the dialog has ended. To cancel is an answer about the photo on show, and takes the earlier answers back. */
export function reactionsTo(batch: Batch, outcomes: Outcome[], { network, account }: Upload): Reaction[] {
  const draftOf = (check: string): Reaction["draft"] => ({ text: "", checked: [check], network, account });

  function reactionOf({ check, outcome }: Entry): Reaction[] {
    if (check?.verdict.status !== "warn") return [];
    const draft = draftOf(check.id);
    if (!outcome?.upload) return [{ reaction: "cancelled", draft }];
    if (!outcome.copy) return [{ reaction: "posted", draft }];
    return outcome.check ? [{ reaction: "fixed", draft, instead: draftOf(outcome.check) }] : [];
  }

  const onShow = batch.fixing ? [] : batch.open.slice(0, 1);
  return (outcomes.length ? batch.entries.filter(({ answered }) => answered) : onShow).flatMap(reactionOf);
}
