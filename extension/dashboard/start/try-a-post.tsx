import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Audience, Verdict } from "../../api/records";
import { applyRewrite } from "../../page/composer/rewrite";
import { AUDIENCES } from "../../panel/audience";
import { marked } from "../../panel/marked";
import { spansIn } from "../../protocol/spans";
import { toneOf } from "../../ui/tone";
import { Segments } from "../controls/segments";
import { useConnection } from "../server/connection";
import { AddPhotos, AttachedPhotos, useAttached } from "./attached";
import { Outcome } from "./outcome";
import { Remedies } from "./remedies";

const PAUSE_MS = 120;
const TEXT_LIMIT = 100_000;
const EXAMPLES = [
  ["A sunset", "What a sunset tonight!"],
  ["A diagnosis", "Some personal news: I was diagnosed with bipolar disorder last spring."],
  ["A phone number", "New phone! Call me on +44 7700 900123."],
  ["First day at school", "Emma, 6, starts at Oakfield Primary on Monday."],
] as const;

interface Checked {
  text: string;
  verdict?: Verdict;
  error?: string;
}

interface Props {
  /** The draft is checked again when this changes, since a model or the store may fill a gap. */
  readiness: string;
  /** Absent while the store is not open. */
  onDismissed?(): void;
}

export function TryAPost({ readiness, onDismissed }: Props): JSX.Element {
  const connection = useConnection();
  const [text, setText] = useState("");
  const [audience, setAudience] = useState<Audience>("public");
  const [checked, setChecked] = useState<Checked>({ text });
  const [dismissed, setDismissed] = useState(0);
  const area = useRef<HTMLTextAreaElement>(null);

  const attached = useAttached(audience, `${readiness} ${dismissed}`);
  const ids = attached.examined.flatMap(({ check }) => check?.id ?? []);
  const photos = { checked: ids, photos: attached.examined.length - ids.length };

  useEffect(() => {
    if (!text.trim() && !attached.examined.length) return setChecked({ text });
    if ([...text].length > TEXT_LIMIT) return setChecked({ text, error: "That is too long. Try a part at a time." });
    let wanted = true;
    const timer = setTimeout(async () => {
      const answer = await connection
        .call<Verdict>("POST", "check", { text: text.toWellFormed(), audience, ...photos })
        .then(
          (verdict) => ({ verdict }),
          ({ message }: Error) => ({ error: message }),
        );
      if (wanted) setChecked({ text, ...answer });
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [connection, text, audience, readiness, dismissed, JSON.stringify(attached.examined)]);

  const { verdict, error } = checked;
  const stale = checked.text !== text || verdict?.audience !== audience;
  // Until the next answer, only the marks before the edit are still in the right place.
  const spans = spansIn(checked.text, verdict?.findings ?? []).filter(({ end }) =>
    text.startsWith(checked.text.slice(0, end)),
  );
  const recheck = (): void => {
    setDismissed((count) => count + 1);
    onDismissed?.();
  };
  return (
    <section class="card try" aria-labelledby="try">
      <section>
        <h2 id="try">Try a post</h2>
        <div class="draft" data-tone={verdict && toneOf(verdict) === "danger" ? "danger" : "caution"}>
          <div aria-hidden dir="auto">
            {marked(`${text} `, spans)}
          </div>
          {/* Some browsers send spell-checked text to their maker. */}
          <textarea
            ref={area}
            aria-label="Your post"
            placeholder="Type something that you might post. It is checked on this computer and not stored."
            dir="auto"
            spellcheck={false}
            autocomplete="off"
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </div>
        <AddPhotos add={attached.add} />
        <div class="setting">
          <span>Who would see it?</span>
          <Segments label="Who would see it?" options={AUDIENCES} value={audience} choose={setAudience} />
        </div>
        <h3>Or pick an example</h3>
        <div class="actions">
          {EXAMPLES.map(([name, example]) => (
            <button key={name} type="button" class="button small" onClick={() => setText(example)}>
              {name}
            </button>
          ))}
        </div>
      </section>
      <Outcome
        verdict={verdict}
        error={error}
        stale={stale}
        words={spans.map(({ start, end }) => text.slice(start, end))}
      >
        {verdict && (
          <Remedies
            text={checked.text}
            photos={photos}
            verdict={verdict}
            apply={(rewrite) => area.current && applyRewrite(area.current, checked.text, rewrite)}
            onDismissed={onDismissed && recheck}
          />
        )}
      </Outcome>
      <AttachedPhotos {...attached} />
    </section>
  );
}
