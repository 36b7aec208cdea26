import type { Failure } from "../protocol/messages";
import type { Trouble } from "../protocol/situation";

const UPDATE =
  import.meta.env.BROWSER === "firefox"
    ? "Open about:addons and choose “Check for Updates” under the cog. If you added the extension from a file, add the new one."
    : "Open your browser’s Extensions page, turn on Developer mode and choose “Update”.";

const REMEDIES: Record<Trouble, string> = {
  unpaired: "Pair this browser with Primeter to start checking.",
  down: "Nothing is being checked. Start Primeter on this computer by running “primeter”.",
  impostor:
    "The program that answers could not prove that it is Primeter, so it gets nothing. Close it and start Primeter.",
  locked: "Enter your passphrase in Primeter to see your scores. Drafts are still checked.",
  withheld: "Your browser does not let this extension reach the Primeter program.",
  old_extension: `${UPDATE} Then reload this page.`,
  old_server: "Close Primeter, install it again as you did the first time, and start it. Your data stays.",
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
