import type { JSX } from "preact";
import type { Fit } from "../protocol/messages";
import { send } from "../protocol/send";
import { audienceAdvice } from "../ui/audience";

interface Props {
  fit?: Fit;
  title?: string;
  /** Given where the draft will not be held, and that can change. */
  warnAgain?(): void;
}

/** What the person's habits and limits did to a verdict, and the audience to use. No site's page may hold it. */
export function Adapted({ fit, title, warnAgain }: Props): JSX.Element | null {
  const [sentences, advice] = [fit?.adapted ?? [], audienceAdvice(fit?.suggested_audience)];
  if (!sentences.length && !advice && !warnAgain) return null;
  return (
    <div class="callout" data-tone="unknown">
      {title && <h2 class="eyebrow">{title}</h2>}
      {advice && (
        <p>
          <strong>{advice}</strong>
        </p>
      )}
      {sentences.length > 0 && (
        <p dir="auto">
          {sentences.join(" ")}{" "}
          <button type="button" class="link" onClick={() => send("dashboard", { view: "preferences" })}>
            Your preferences
          </button>
        </p>
      )}
      {warnAgain && (
        <button type="button" class="button" onClick={warnAgain}>
          {sentences.length ? "Warn me again" : "Warn me about photos like this"}
        </button>
      )}
    </div>
  );
}
