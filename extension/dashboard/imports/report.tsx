import type { JSX } from "preact";
import type { ImportReport } from "../../api/records";
import { ownAccountName } from "../../panel/names";
import { Sentence } from "../../ui/sentence";
import { pathOf } from "../accounts/address";

const NAMED = 5;
const COUNTS = [
  ["read", "Read", "Posts, likes, friends and the rest"],
  ["imported", "Imported", "New to Primeter"],
  ["merged", "Merged", "Known already, so counted once"],
  ["withdrawn", "Withdrawn", "Deleted on the site, so not scored"],
  ["held", "Held by the site", "With details that viewers cannot see"],
] as const;

function Count({ name, count, meaning }: { name: string; count: number; meaning: string }): JSX.Element {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        <strong>{count.toLocaleString("en")}</strong> <small>{meaning}</small>
      </dd>
    </div>
  );
}

export function Report({ report }: { report: ImportReport }): JSX.Element {
  const { skipped = [], accounts = [] } = report;
  return (
    <section class="card" aria-labelledby="report">
      <h2 id="report">{skipped.length ? "Imported, with some parts skipped" : "Import finished"}</h2>
      <dl class="counts">
        {COUNTS.map(([count, name, meaning]) => (
          <Count key={count} name={name} count={report[count]} meaning={meaning} />
        ))}
        <Count name="Skipped" count={skipped.length} meaning="Not read, so not checked" />
      </dl>
      {[...Map.groupBy(skipped, ({ reason }) => reason)].map(([reason, parts]) => (
        <p key={reason} class="callout" data-tone="caution">
          <strong>
            Skipped{" "}
            {parts
              .slice(0, NAMED)
              .map(({ what }) => what)
              .join(", ")}
            {parts.length > NAMED && ` and ${(parts.length - NAMED).toLocaleString("en")} more`}:
          </strong>{" "}
          <Sentence text={reason} />
        </p>
      ))}
      <div class="actions">
        {[...new Map(accounts.map((account) => [pathOf(account), account]))].map(([path, account]) => (
          <a key={path} class="button primary" href={`#/${path}`}>
            See {ownAccountName(account.network, account)}
          </a>
        ))}
      </div>
    </section>
  );
}
