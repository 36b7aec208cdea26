import { pause, serially } from "../protocol/pacing";
import { onNews, send } from "../protocol/send";
import type { Expansion } from "../sites/site";
import type { Corner } from "./corner";

// A page draws its switches late, and a site takes a change back if it cannot save it.
const SETTLE_MS = 1500;

function positionOf(control: HTMLElement | null): boolean | null {
  const stated = control?.getAttribute("aria-checked");
  if (stated === "true" || stated === "false") return stated === "true";
  return control instanceof HTMLInputElement ? control.checked : null;
}

/** Follows a site's switch for enlarging the profile picture, and sets it on the person's word. */
export class ExpansionSwitch {
  #arrivedAt?: number;
  #reported?: string;
  #setting = false;
  /** Each happens once in a visit to the page, so that it neither nags nor fights the person's own hand. */
  #done = { set: false, shown: false };

  constructor(
    private readonly expansion: Expansion,
    private readonly corner: Corner,
    /** The id of the account that is signed in, while it is known to be the person's. */
    private readonly account: () => string | undefined,
    signal: AbortSignal,
  ) {
    onNews((news) => {
      if (news.type === "setSwitch" && news.account === account()) void this.#set(news.on);
    }, signal);
  }

  /** Null if its page has none, and undefined on any other page. */
  get on(): boolean | null | undefined {
    const here = `${location.origin}${location.pathname}/`.startsWith(this.expansion.address);
    return here ? positionOf(this.expansion.find()) : undefined;
  }

  reconsider(): void {
    this.#reported = undefined;
  }

  readonly sweep = serially(async () => {
    const [on, account] = [this.on, this.account()];
    if (on === undefined) {
      [this.#arrivedAt, this.#reported, this.#done] = [undefined, undefined, { set: false, shown: false }];
      return;
    }
    this.#arrivedAt ??= Date.now();
    const early = on === null && Date.now() - this.#arrivedAt < SETTLE_MS;
    if (!account || early || this.#setting || this.#reported === `${account} ${on}`) return;
    this.#reported = `${account} ${on}`;
    const order = await send("seeSwitch", { account, on });
    if (!order.ok || account !== this.account()) return;
    const { turn_on, due } = order.value;
    if (turn_on !== null && turn_on !== on && !this.#done.set) {
      this.#done.set = true;
      await this.#set(turn_on);
    } else if (due && !this.#done.shown) {
      this.#done.shown = true;
      await this.corner.openPanel({ focus: false });
    }
  });

  async #set(wanted: boolean): Promise<void> {
    if (this.#setting || this.on !== !wanted) return;
    this.#setting = true;
    this.expansion.find()?.click();
    await pause(SETTLE_MS);
    this.#setting = false;
    const word = wanted ? "on" : "off";
    this.corner.notify(
      this.on === wanted
        ? `Profile picture expansion is now ${word}.`
        : `Profile picture expansion could not be turned ${word}. Do it by hand, or in the phone app.`,
    );
  }
}
