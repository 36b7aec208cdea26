import type { ScanProgress } from "../../protocol/messages";
import { pause } from "../../protocol/pacing";
import { send } from "../../protocol/send";
import type { Site } from "../../sites/site";
import type { Captures } from "../captures";
import type { Chips } from "../chips";
import type { Corner } from "../corner";
import { type Ending, progressCard, summaryCard } from "./card";
import { scrollOn, scrollToTop } from "./scroll";

const STEP_MS = 1000;
// In steps at the bottom with nothing new.
const QUIET = { lastPage: 2, nextPage: 5, givenUp: 10 };
// In steps with no new post, wherever they lead: a page can go on for ever with other things.
const MAX_FRUITLESS = 60;

interface Page {
  site: Site;
  captures: Captures;
  chips: Chips;
  corner: Corner;
  signal: AbortSignal;
  /** The id of the signed-in account, while the server takes its posts. */
  scored(): string | undefined;
}

/** One document's part of a scan. It only scrolls: the site does the loading. */
class Scan {
  readonly #read = new Set<string>();
  #ending?: Ending;
  #path?: string;
  #quiet = 0;
  #fruitless = 0;

  constructor(
    private readonly page: Page,
    private readonly progress: ScanProgress,
  ) {}

  async run(): Promise<void> {
    const { corner, signal } = this.page;
    // The person may leave and come back between two steps.
    const watch = setInterval(() => this.#left() && this.#end("left"), STEP_MS / 20);
    while (!this.#ending && !signal.aborted) {
      corner.showScan(progressCard(this.#posts, () => this.#end("stopped")));
      await pause(STEP_MS);
      if (!this.#ending && !signal.aborted && !document.hidden) await this.#step();
    }
    clearInterval(watch);
  }

  get #posts(): number {
    return this.progress.posts + this.#read.size;
  }

  #left(): boolean {
    // A redirect may change the address until the scrolling starts.
    return location.pathname !== (this.#path ?? location.pathname) || !this.#isProfile(location.href);
  }

  #isProfile(link: string): boolean {
    return this.page.site.isProfile(new URL(link), this.progress.account);
  }

  async #step(): Promise<void> {
    const { site, captures, chips } = this.page;
    const scored = this.page.scored() === this.progress.account.id;
    if (++this.#fruitless > MAX_FRUITLESS) return this.#end(scored ? this.#unfinished() : "trouble");
    if (!scored) return;
    const posts = chips.survey();
    const before = this.#read.size;
    for (const { id, read } of posts) if (read) this.#read.add(id);
    if (this.#read.size > before) this.#fruitless = 0;
    this.progress.flawed ||= captures.lossy || posts.some(({ read }) => read === false);
    // A post that scrolled away before its answer could be missed unnoticed.
    if (captures.pending || posts.some(({ read }) => read === undefined)) return;
    if (!this.#path) {
      this.#path = location.pathname;
      return scrollToTop(site.posts);
    }
    this.#quiet = scrollOn(site.posts) || !this.#fruitless ? 0 : this.#quiet + 1;

    // A post stored earlier has a score even if no response held it now, and would be taken for deleted.
    if (this.#quiet >= QUIET.lastPage) this.progress.flawed ||= this.#read.size > captures.kept;

    const next = site.nextPage && document.querySelector<HTMLAnchorElement>(site.nextPage)?.href;
    if (next && this.#isProfile(next)) {
      if (this.#quiet >= QUIET.nextPage) await this.#turnTo(next);
    } else if (this.#quiet >= (captures.sawLastPage ? QUIET.lastPage : QUIET.givenUp)) {
      await this.#end(captures.sawLastPage && !this.progress.flawed ? "complete" : this.#unfinished());
    }
  }

  #unfinished(): Ending {
    return this.progress.flawed ? "flawed" : "stalled";
  }

  async #turnTo(url: string): Promise<void> {
    const turned = await send("turnPage", { ...this.progress, posts: this.#posts, url });
    // The scan goes on in the next document, and is over in this one.
    if (turned.ok) this.#ending ??= "left";
    else await this.#end("trouble");
  }

  async #end(ending: Ending): Promise<void> {
    if (this.#ending) return;
    this.#ending = ending;
    const complete = ending === "complete";
    const answer = await send("endScan", { started_at: this.progress.started_at, complete });
    conclude(this.page, complete && !answer.ok ? "trouble" : ending, this.#posts, answer.ok ? answer.value : 0);
  }
}

function conclude({ corner }: Page, ending: Ending, posts = 0, withdrawn = 0): void {
  corner.showScan(summaryCard(ending, posts, withdrawn, () => corner.showScan(null)));
}

/** Takes up the scan that loaded this document, if one did. */
export async function joinScan(page: Page): Promise<void> {
  // A session that was switched on later has missed the first responses.
  const late = document.readyState !== "loading";
  const answer = await send("joinScan", null);
  if (!answer.ok || !answer.value) return;
  if (answer.value === "interrupted") return conclude(page, "left");
  await new Scan(page, { ...answer.value, flawed: answer.value.flawed || late }).run();
}
