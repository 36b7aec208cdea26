import { type ComponentChild, createRef } from "preact";
import { send } from "../protocol/send";
import type { Glance } from "../protocol/situation";
import { Logo } from "../ui/logo";
import { ScorePill } from "../ui/score";
import { createFrame } from "./frame";
import type { Mount, Stage } from "./stage";

const NOTICE_MS = 10_000;
const MAX_NOTICES = 3;

/** The badge, a scan's card and the quiet notices above it, and the panel that it opens. */
export class Corner {
  readonly #mount: Mount;
  readonly #badge = createRef<HTMLButtonElement>();
  readonly #slot = createRef<HTMLDivElement>();
  #glance?: Glance;
  #notices: string[] = [];
  #work = "";
  #scan: ComponentChild;
  #panel?: AbortController;

  constructor(
    private readonly stage: Stage,
    private readonly clearance: number,
  ) {
    this.#mount = stage.mount("badge");
  }

  show(glance = this.#glance): void {
    this.#glance = glance;
    if (!glance || !document.body || this.stage.signal.aborted) return;
    this.#mount.place();
    this.#mount.draw(
      <aside class="corner" aria-label="Primeter" style={{ "--clearance": `${this.clearance}px` }}>
        <button
          type="button"
          class="badge"
          ref={this.#badge}
          data-tone={glance.tone}
          aria-expanded={Boolean(this.#panel)}
          onClick={({ isTrusted }) => isTrusted && (this.#panel ? this.closePanel() : this.openPanel({ focus: true }))}
        >
          <Logo size={20} name="Primeter" />
          <span aria-live="polite">{glance.label}</span>
          <ScorePill {...glance} />
        </button>
        <div class="slot" ref={this.#slot} />
        {this.#scan}
        <div class="notices" role="status">
          {[...this.#notices, this.#work].filter(Boolean).map((notice) => (
            <p key={notice}>{notice}</p>
          ))}
        </div>
      </aside>,
    );
  }

  showScan(card: ComponentChild): void {
    this.#scan = card;
    this.show();
  }

  /** A notice that stays until it is replaced or emptied. */
  showWork(work: string): void {
    this.#work = work;
    this.show();
  }

  readonly notify = (notice: string): void => {
    if (this.#notices.includes(notice)) return;
    this.#notices = [...this.#notices, notice].slice(-MAX_NOTICES);
    this.show();
    setTimeout(() => {
      this.#notices = this.#notices.filter((other) => other !== notice);
      this.show();
    }, NOTICE_MS);
  };

  async openPanel({ focus }: { focus: boolean }): Promise<void> {
    if (this.#panel) return;
    this.#panel = new AbortController();
    const signal = AbortSignal.any([this.#panel.signal, this.stage.signal]);
    const ticket = await send("panel", null);
    if (signal.aborted) return;
    if (!ticket.ok) {
      this.closePanel();
      return this.notify(ticket.message);
    }
    const frame = createFrame({
      ticket: ticket.value,
      title: "Primeter",
      scheme: this.stage.scheme,
      signal,
      shown(height) {
        if (focus && !frame.style.height) frame.focus();
        frame.style.height = `${height}px`;
      },
      decided: () => this.closePanel(),
    });
    this.show();
    this.#slot.current?.append(frame);
  }

  closePanel(): void {
    if (document.activeElement === this.#mount.host) this.#badge.current?.focus();
    this.#panel?.abort();
    this.#panel = undefined;
    this.show();
  }
}
