import type { JSX } from "preact";
import { Sentence } from "../../ui/sentence";

export function Failure({ error }: { error: string }): JSX.Element | null {
  if (!error) return null;
  return (
    <p class="callout failure" data-tone="danger" role="alert">
      <Sentence text={error} />
    </p>
  );
}
