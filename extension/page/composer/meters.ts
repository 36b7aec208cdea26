import type { Audience } from "../../api/records";
import type { Site } from "../../sites/site";
import type { Stage } from "../stage";
import { Attachments } from "./attachments";
import { isEmpty, Meter } from "./meter";

/** One meter for each editor on the page that posts something. */
export class Meters {
  readonly attachments = new Attachments();
  readonly #meters = new Map<HTMLElement, Meter>();

  constructor(
    private readonly site: Site,
    private readonly stage: Stage,
    private readonly account: () => string | undefined,
    private readonly notify: (notice: string) => void,
  ) {
    const options = { capture: true, passive: true, signal: stage.signal };
    // Typing in a text area changes nothing that an observer could see.
    const typed = ({ target }: Event): void => {
      if (target instanceof HTMLElement && target.matches(site.editors)) this.seen(target);
    };
    const scrolled = ({ target }: Event): void => {
      for (const [editor, meter] of this.#meters)
        if (target instanceof Element && target.contains(editor)) meter.draw();
    };
    window.addEventListener("input", typed, options);
    window.addEventListener("scroll", scrolled, options);
  }

  readonly seen = (editor: HTMLElement): void => {
    const composer = editor.isConnected ? this.site.composerOf(editor) : null;
    let meter = this.#meters.get(editor);
    if (!composer) {
      meter?.mount.remove();
      this.#meters.delete(editor);
      return;
    }
    meter ??= new Meter(editor, composer, this.stage.mount("meter"), this.notify);
    this.#meters.set(editor, meter);
    meter.update(composer, { account: this.account(), ...this.attachments.behind(composer.photos) });
    // At once, or a post that follows within a moment would inherit the last one's photos.
    this.#forgetAttachments();
  };

  get drafting(): boolean {
    return [...this.#meters.values()].some(({ draft }) => !isEmpty(draft));
  }

  /** Read from the page this instant, since a submit cannot wait for the observer. */
  current(): Meter[] {
    return [...document.querySelectorAll<HTMLElement>(this.site.editors)].flatMap((editor) => {
      this.seen(editor);
      return this.#meters.get(editor) ?? [];
    });
  }

  /** Of the composer that this element is part of, where its site tells. */
  audienceAt(element: Element | null): Audience | undefined {
    const around = element?.closest("form, [role=dialog]") ?? element;
    const [meter, other] = this.current().filter(({ editor }) => around?.contains(editor));
    return other ? undefined : meter?.composer.audience;
  }

  /** Catches what changes around an editor: attachments, audience and layout. */
  sweep(): void {
    for (const editor of this.#meters.keys()) this.seen(editor);
    this.#forgetAttachments();
  }

  #forgetAttachments(): void {
    this.attachments.sweep([...this.#meters.values()].some(({ composer }) => composer.photos));
  }

  recheck(): void {
    for (const meter of this.#meters.values()) void meter.check();
  }
}
