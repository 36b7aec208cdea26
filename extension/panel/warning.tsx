import "./warning.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Rewrite } from "../api/records";
import type { Decision, Reviewed } from "../protocol/messages";
import { serially } from "../protocol/pacing";
import { send } from "../protocol/send";
import { spansIn } from "../protocol/spans";
import { Logo } from "../ui/logo";
import { Rewrites } from "../ui/rewrites";
import { ScoreRing } from "../ui/score";
import { headlineOf, toneOf } from "../ui/tone";
import { Adapted } from "./adapted";
import { OpenlyConnected } from "./connected";
import { type Dismiss, Findings } from "./dismiss";
import { Gaps } from "./gaps";
import { Links, Unmasking } from "./linkage";
import { marked } from "./marked";

interface RiskProps extends Reviewed {
  place: string;
  apply(rewrite: Rewrite): void;
  dismiss: Dismiss;
  changed(): void;
}

function Risk({ draft, verdict, rewrites, place, apply, dismiss, changed }: RiskProps): JSX.Element {
  const tone = toneOf(verdict);
  return (
    <section data-tone={tone}>
      <div class="hero" aria-live="polite">
        <ScoreRing score={verdict.score} tone={tone} size={64} />
        <div>
          <h2>
            {headlineOf(verdict)}
            {place}
          </h2>
          <p>{verdict.summary}</p>
        </div>
      </div>
      <Unmasking rise={verdict.unmasks} />
      <Links tone={tone} sentences={verdict.links} />
      {draft.account && (
        <OpenlyConnected
          own={{ network: draft.network, id: draft.account }}
          tied={verdict.tied}
          onConnected={changed}
        />
      )}
      {draft.text && <blockquote dir="auto">{marked(draft.text, spansIn(draft.text, verdict.findings))}</blockquote>}
      <Findings text={draft.text} findings={verdict.findings} dismiss={dismiss} />
      <p class="muted">{verdict.advice}</p>
      <Adapted fit={verdict} />
      <Rewrites rewrites={rewrites} apply={apply} />
      <Gaps unchecked={verdict.unchecked} />
    </section>
  );
}

interface Props {
  drafts: Reviewed[];
  teaches: boolean;
  decide(decision: Decision): void;
}

export function Warning({ drafts, teaches, decide }: Props): JSX.Element {
  const risks = useRef<HTMLElement>(null);
  const keep = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => keep.current?.focus(), []);

  const [latest, setLatest] = useState(drafts);
  const [error, setError] = useState("");
  const [recheck] = useState(() =>
    serially(async () => {
      const answer = await send(
        "recheck",
        drafts.map(({ draft }) => draft),
      );
      if (answer.ok) setLatest(answer.value);
    }),
  );
  // The warning does not wait for the rewrites.
  useEffect(() => void recheck(), []);

  async function changed(): Promise<void> {
    await recheck();
    keep.current?.focus();
  }

  async function dismiss(mark: string, draft: Reviewed["draft"]): Promise<void> {
    const answer = await send("dismiss", { mark, draft: teaches ? draft : undefined });
    setError(answer.ok ? "" : answer.message);
    await changed();
  }

  // Past the last control, Tab would leave the frame for the browser's own toolbar.
  const trap = (event: KeyboardEvent): void => {
    if (event.key !== "Tab") return;
    event.preventDefault();
    const scrolls = risks.current && risks.current.scrollHeight > risks.current.clientHeight;
    const stops = [...(scrolls ? [risks.current] : []), ...document.querySelectorAll("button")];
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
        {latest.map(
          (reviewed, place) =>
            [reviewed, drafts[place]].some((each) => each?.verdict.status === "warn") && (
              <Risk
                {...reviewed}
                place={drafts.length > 1 ? ` in post ${place + 1} of ${drafts.length}` : ""}
                apply={(rewrite) => decide({ place, rewrite })}
                dismiss={(mark) => dismiss(mark, reviewed.draft)}
                changed={changed}
              />
            ),
        )}
        <p class="error" role="alert">
          {error}
        </p>
      </section>
      <div class="actions">
        <button type="button" class="button" onClick={() => decide("post")}>
          {latest.some(({ verdict }) => verdict.status === "warn") ? "Post anyway" : "Post"}
        </button>
        <button type="button" class="button primary" ref={keep} onClick={() => decide("close")}>
          Keep editing
        </button>
      </div>
    </div>
  );
}
