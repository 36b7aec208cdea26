import type { JSX } from "preact";
import { Failure } from "../controls/failure";
import { Progress } from "../controls/progress";
import { useAction } from "../server/action";
import { useConnection } from "../server/connection";
import type { ReportForm } from "./records";

const FORMS: [ReportForm, string][] = [
  ["html", "Printable page"],
  ["csv", "CSV"],
  ["json", "JSON"],
];
const KEPT_MS = 60_000; // a browser may still be asking where to save it

export function ReportCard(): JSX.Element {
  const connection = useConnection();
  const { busy, error, run } = useAction();
  const download = async (form: ReportForm): Promise<void> => {
    const href = URL.createObjectURL(await connection.send(`reports/${form}`, new Blob()));
    Object.assign(document.createElement("a"), { href, download: `primeter-report.${form}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  };
  return (
    <section class="card" aria-labelledby="plan-report">
      <h2 id="plan-report">Download a report</h2>
      <p class="muted">
        Scores, facts, links and plans for all your accounts. The file is not encrypted and quotes your posts, so keep
        it to yourself.
      </p>
      <div class="actions">
        {FORMS.map(([form, words]) => (
          <button key={form} type="button" class="button small" onClick={() => busy || run(() => download(form))}>
            {words}
          </button>
        ))}
      </div>
      {busy && <Progress label="Writing the report…" />}
      <Failure error={error} />
    </section>
  );
}
