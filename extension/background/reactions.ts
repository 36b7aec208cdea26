import type { Decision, Reaction, Reviewed } from "../protocol/messages";
import { call } from "./server";

/** One that is lost only teaches less, so it never fails. */
export const react = (reaction: Reaction): Promise<null> => call<null>("POST", "reactions", reaction).catch(() => null);

/** One click is one decision, however many posts of a thread it answers for. */
export function reactionTo(drafts: Reviewed[], decision: Decision): Reaction | undefined {
  if (typeof decision !== "string") {
    const draft = drafts[decision.place]?.draft;
    if (!draft) return undefined;
    const { start, end, replacement } = decision.rewrite;
    const text = [...draft.text].toSpliced(start, end - start, replacement).join("");
    return { reaction: "fixed", draft, instead: { ...draft, text } };
  }
  const risky = drafts.filter(({ verdict }) => verdict.status === "warn").map(({ draft }) => draft);
  const text = risky.map((draft) => draft.text).join("\n\n");
  return risky[0] && { reaction: decision === "post" ? "posted" : "cancelled", draft: { ...risky[0], text } };
}
