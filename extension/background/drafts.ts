import type { Rewrite, Verdict } from "../api/records";
import type { Reviewed } from "../protocol/messages";
import { call } from "./server";

export const check = (draft: Reviewed["draft"]): Promise<Verdict> => call("POST", "check", draft);

export const rewritesOf = (draft: Reviewed["draft"]): Promise<Rewrite[]> => call("POST", "rewrites", draft);

export const review = async (draft: Reviewed["draft"]): Promise<Reviewed> => ({ draft, verdict: await check(draft) });

export async function reviewWithRewrites(draft: Reviewed["draft"]): Promise<Reviewed> {
  const reviewed = await review(draft);
  return { ...reviewed, rewrites: reviewed.verdict.status === "warn" ? await rewritesOf(draft) : [] };
}
