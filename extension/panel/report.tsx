import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { browser } from "wxt/browser";
import type { Network } from "../api/records";
import type { Result } from "../protocol/messages";
import { send } from "../protocol/send";

/** The shapes of the responses that could not be read, shown in full before they are saved. */
export function Report({ tab, network }: { tab: number; network: Network }): JSX.Element {
  const [shapes, setShapes] = useState<Result<unknown[]>>();
  if (!shapes?.ok) {
    return (
      <section>
        <button type="button" class="button" onClick={async () => setShapes(await send("shapes", { tab }))}>
          Save a report…
        </button>
        {shapes && <p class="error">{shapes.message}</p>}
      </section>
    );
  }
  const report = JSON.stringify(
    { network, version: browser.runtime.getManifest().version, shapes: shapes.value },
    null,
    1,
  );
  return (
    <section>
      <h3>The report</h3>
      <p class="muted">
        {shapes.value.length
          ? "This is all of it: the names of the site’s fields, with none of their values. It is sent nowhere."
          : "No response with these posts reached Primeter, so the report says only that."}
      </p>
      <textarea class="report" aria-label="The report" readOnly rows={8} value={report} />
      <a
        class="button"
        download={`primeter-${network}-report.json`}
        href={`data:application/json,${encodeURIComponent(report)}`}
      >
        Save this report
      </a>
    </section>
  );
}
