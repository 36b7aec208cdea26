import type { JSX } from "preact";
import { useState } from "preact/hooks";

export function Copyable({ text, what, large }: { text: string; what: string; large?: boolean }): JSX.Element {
  const [label, setLabel] = useState("Copy");
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setLabel("Copied"),
      () => setLabel("Select it to copy"),
    );
  return (
    <span class={large ? "copyable large" : "copyable"}>
      <code>{text}</code>
      <button type="button" class="button small" aria-live="polite" onClick={copy} onBlur={() => setLabel("Copy")}>
        {label}
        <span class="visually-hidden"> the {what}</span>
      </button>
    </span>
  );
}
