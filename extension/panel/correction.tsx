import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AccountName } from "../api/records";
import type { ExpansionSuggestion, Topic } from "../protocol/messages";
import { send } from "../protocol/send";

const namedFirst = (a: Topic, b: Topic): number => a.kind.localeCompare(b.kind) || a.label.localeCompare(b.label);

interface Props {
  account: AccountName;
  suggestion: ExpansionSuggestion;
  corrected?(): void;
}

/** Teaches what a picture shows. A face or a finding counts whatever the picture is called, so it has no list. */
export function Correction({ account, suggestion, corrected }: Props): JSX.Element | null {
  const [topics, setTopics] = useState<Topic[]>();
  const [error, setError] = useState("");
  const { photo, category } = suggestion;
  if (!category.split("+").every((key) => /^(scene|named):/.test(key))) return null;

  async function open(): Promise<void> {
    const answer = await send("topics", null);
    if (answer.ok) setTopics(answer.value.filter(({ kind }) => kind !== "detail").sort(namedFirst));
    setError(answer.ok ? "" : answer.message);
  }

  async function correct(topic: string): Promise<void> {
    const answer = await send("correct", { account, photo, topic });
    setError(answer.ok ? "" : answer.message);
    corrected?.();
    setTopics(undefined);
  }

  return (
    <div class="correction">
      {topics ? (
        <Picker topics={topics} now={category.replace(/\+.*/, "")} pick={correct} />
      ) : (
        <button type="button" class="link" onClick={open}>
          It shows something else
        </button>
      )}
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

// A button confirms, since the arrow keys change a closed list's value at every step.
function Picker({ topics, now, pick }: { topics: Topic[]; now: string; pick(topic: string): void }): JSX.Element {
  const [topic, setTopic] = useState(now);
  return (
    <div class="actions">
      <select
        aria-label="What it shows"
        ref={(select) => void (document.activeElement === document.body && select?.focus())}
        value={topic}
        onChange={({ currentTarget }) => setTopic(currentTarget.value)}
      >
        {topics.map(({ key, label }) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </select>
      <button type="button" class="button" onClick={() => pick(topic)}>
        Correct
      </button>
    </div>
  );
}
