import type { Failure } from "../protocol/messages";
import type { Trouble } from "../protocol/situation";

const REMEDIES: Record<Trouble, string> = {
  unpaired: "Pair this browser with Primeter to start checking.",
  down: "Nothing is being checked. Start Primeter on this computer by running “primeter”.",
  impostor:
    "The program that answers could not prove that it is Primeter, so it gets nothing. Close it and start Primeter.",
  locked: "Open Primeter and enter your passphrase. Drafts are still checked.",
  failed: "Something went wrong. Reload the page and try again.",
};

export class Refusal extends Error {
  constructor(
    readonly trouble: Trouble,
    message = REMEDIES[trouble],
    readonly status?: number,
  ) {
    super(message);
  }
}

export function failureOf(error: unknown): Failure {
  const { trouble, message } = error instanceof Refusal ? error : new Refusal("failed");
  return { ok: false, trouble, message };
}
