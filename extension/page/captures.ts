import type { Capture } from "../protocol/messages";
import { send } from "../protocol/send";

// In UTF-16 units. Past either, the oldest go, and their posts show as unread.
const MAX_HELD_SIZE = 16_000_000;
const MAX_HELD = 200;

/** Responses wait here, in the tab's memory, until the account is confirmed and the server can take them. */
export class Captures {
  #held: Capture[] = [];
  readonly #searched = new WeakSet<Capture>();

  get pending(): boolean {
    return this.#held.length > 0;
  }

  hold(capture: Capture): void {
    this.#held.push(capture);
    let size = this.#held.reduce((sum, { body }) => sum + body.length, 0);
    while (size > MAX_HELD_SIZE || this.#held.length > MAX_HELD) size -= this.#held.shift()?.body.length ?? 0;
  }

  discard(): void {
    this.#held = [];
  }

  async idOf(handle: string): Promise<string | undefined> {
    for (const capture of this.#held.filter((held) => !this.#searched.has(held))) {
      const answer = await send("identify", { handle, body: capture.body });
      if (!answer.ok && answer.trouble !== "failed") break;
      this.#searched.add(capture);
      if (answer.ok && answer.value) return answer.value;
    }
    return undefined;
  }

  /** In order, since an action only makes sense after the post that it names. */
  async deliver(account: string, notify: (notice: string) => void): Promise<void> {
    const held = this.#held;
    // A change of account discards the list, which ends the loop.
    for (let capture = held[0]; capture && held === this.#held; capture = held[0]) {
      const answer = await send("capture", { account, capture });
      // A response that the server refused would be refused again; any other trouble may pass.
      if (!answer.ok && answer.trouble !== "failed") return;
      if (held[0] === capture) held.shift();
      if (answer.ok) for (const notice of answer.value) notify(`That counts towards your score. ${notice}`);
    }
  }
}
