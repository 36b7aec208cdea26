import type { Outcome, Reaction, Upload } from "../protocol/messages";
import type { Batch, Entry } from "./batch";

// Of mixed answers the most careful counts: a needless warning costs less than a missing one.
const CAREFUL_FIRST = ["cancelled", "fixed", "posted"] as const;

/** One for the whole dialog, once it has ended. To cancel is about the photo on show, and takes earlier answers back. */
export function reactionTo(batch: Batch, outcomes: Outcome[], upload: Upload): Reaction | undefined {
  const { network, account, audience } = upload;
  const draftOf = (checks: (string | undefined)[]): Reaction["draft"] => {
    return { text: "", checked: checks.filter((check) => check !== undefined), network, account, audience };
  };

  function answerOf(entry: Entry): Reaction["reaction"] | null {
    const { check, outcome } = entry;
    if (check?.verdict.status !== "warn") return null;
    if (!outcome?.upload) return "cancelled";
    if (outcome.copy) return outcome.check ? "fixed" : null;
    // A profile picture may have been swapped for its small copy since.
    return outcomes[batch.entries.indexOf(entry)]?.copy ? null : "posted";
  }

  const onShow = batch.fixing ? [] : batch.open.slice(0, 1);
  const decided = outcomes.length ? batch.entries.filter(({ answered }) => answered) : onShow;
  const reaction = CAREFUL_FIRST.find((answer) => decided.map(answerOf).includes(answer));
  if (!reaction) return undefined;
  const alike = decided.filter((entry) => answerOf(entry) === reaction);
  const instead = reaction === "fixed" ? draftOf(alike.map(({ outcome }) => outcome?.check)) : undefined;
  return { reaction, draft: draftOf(alike.map(({ check }) => check?.id)), instead };
}
