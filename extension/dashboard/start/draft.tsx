import type { JSX, Ref } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Network, Verdict } from "../../api/records";
import { marked } from "../../panel/marked";
import type { Draft, Span } from "../../protocol/messages";
import { spansIn } from "../../protocol/spans";
import { toneOf } from "../../ui/tone";
import { useConnection } from "../server/connection";

const PAUSE_MS = 120;
const TEXT_LIMIT = 100_000;

/** All of a draft but its words. */
export type Setting = Omit<Draft, "text"> & { network?: Network };

export interface Checked {
  /** The words that the answer is about. */
  text: string;
  verdict?: Verdict;
  /** How many photos the verdict had to do without. */
  unseen?: number;
  error?: string;
  spans: Span[];
}

/** Checks as the person types, and again when one of `inputs` changes. */
export function useChecked(text: string, setting: Setting, inputs: unknown[]): Checked {
  const connection = useConnection();
  const [checked, setChecked] = useState<Omit<Checked, "spans">>({ text });
  useEffect(() => {
    if (!(text.trim() || setting.photos || setting.checked?.length)) return setChecked({ text });
    if ([...text].length > TEXT_LIMIT) return setChecked({ text, error: "That is too long. Try a part at a time." });
    let wanted = true;
    const timer = setTimeout(async () => {
      const answer = await connection.call<Verdict>("POST", "check", { text: text.toWellFormed(), ...setting }).then(
        (verdict) => ({ verdict, unseen: setting.photos }),
        ({ message }: Error) => ({ error: message }),
      );
      if (wanted) setChecked({ text, ...answer });
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [connection, text, JSON.stringify(setting), ...inputs]);
  // Until the next answer, only the marks before the edit are still in the right place.
  const spans = spansIn(checked.text, checked.verdict?.findings ?? []).filter(({ end }) =>
    text.startsWith(checked.text.slice(0, end)),
  );
  return { ...checked, spans };
}

interface Props {
  area: Ref<HTMLTextAreaElement>;
  text: string;
  checked: Checked;
  placeholder: string;
  onInput(text: string): void;
}

export function DraftArea({ area, text, checked: { verdict, spans }, placeholder, onInput }: Props): JSX.Element {
  return (
    <div class="draft" data-tone={verdict && toneOf(verdict) === "danger" ? "danger" : "caution"}>
      <div aria-hidden dir="auto">
        {marked(`${text} `, spans)}
      </div>
      {/* Some browsers send spell-checked text to their maker. */}
      <textarea
        ref={area}
        aria-label="Your post"
        placeholder={placeholder}
        dir="auto"
        spellcheck={false}
        autocomplete="off"
        value={text}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    </div>
  );
}
