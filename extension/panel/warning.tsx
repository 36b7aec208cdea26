import "./warning.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Decision, Reviewed } from "../protocol/messages";
import { spansIn } from "../protocol/spans";
import { Logo } from "../ui/logo";
import { ScoreRing } from "../ui/score";
import { headlineOf, toneOf } from "../ui/tone";
import { Gaps } from "./gaps";
import { marked } from "./marked";

function Risk({ draft, place }: { draft: Reviewed; place: string }): JSX.Element {
  const { verdict } = draft;
  const tone = toneOf(verdict);
  return (
    <section data-tone={tone}>
      <div class="hero">
        <ScoreRing score={verdict.score} tone={tone} size={64} />
        <div>
          <h2>
            {headlineOf(verdict)}
            {place}
          </h2>
          <p>{verdict.summary}</p>
        </div>
      </div>
      {verdict.unmasks && (
        <p class="callout" data-tone="danger">
          <strong>This could unmask you.</strong> The whole account’s score would rise from{" "}
          {Math.round(verdict.unmasks.before)} to {Math.round(verdict.unmasks.after)}.
        </p>
      )}
      {draft.text && <blockquote dir="auto">{marked(draft.text, spansIn(draft.text, verdict.findings))}</blockquote>}
      <p class="muted">{verdict.advice}</p>
      <Gaps unchecked={verdict.unchecked} />
    </section>
  );
}

export function Warning({ drafts, decide }: { drafts: Reviewed[]; decide(decision: Decision): void }): JSX.Element {
  const risks = useRef<HTMLElement>(null);
  const post = useRef<HTMLButtonElement>(null);
  const keep = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => keep.current?.focus(), []);

  // Past the last control, Tab would leave the frame for the browser's own toolbar.
  const trap = (event: KeyboardEvent): void => {
    if (event.key !== "Tab") return;
    event.preventDefault();
    const scrolls = risks.current && risks.current.scrollHeight > risks.current.clientHeight;
    const stops = [...(scrolls ? [risks.current] : []), post.current, keep.current];
    const at = stops.indexOf(document.activeElement as HTMLElement);
    stops.at((at + (event.shiftKey ? -1 : 1)) % stops.length)?.focus();
  };

  return (
    <div
      class="warning"
      role="alertdialog"
      aria-modal
      aria-labelledby="title"
      aria-describedby="risks"
      onKeyDown={trap}
    >
      <div class="heading">
        <Logo size={24} name="Primeter" />
        <h1 id="title">Before you post</h1>
      </div>
      <section id="risks" ref={risks} tabIndex={-1} aria-label="What it reveals">
        {drafts.map(
          (draft, index) =>
            draft.verdict.status === "warn" && (
              <Risk draft={draft} place={drafts.length > 1 ? ` in post ${index + 1} of ${drafts.length}` : ""} />
            ),
        )}
      </section>
      <div class="actions">
        <button type="button" class="button" ref={post} onClick={() => decide("post")}>
          Post anyway
        </button>
        <button type="button" class="button primary" ref={keep} onClick={() => decide("close")}>
          Keep editing
        </button>
      </div>
    </div>
  );
}
