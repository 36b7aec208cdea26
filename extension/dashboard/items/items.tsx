import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Choice } from "../controls/choice";
import { useSettled } from "../settled";
import type { ViewProps } from "../state";
import { type Filters, MoreFilters, Ticks, UNFILTERED } from "./filters";
import { Results } from "./results";

const ORDERS = [
  ["newest", "Newest first"],
  ["oldest", "Oldest first"],
  ["score", "Highest score first"],
] as const;

/** The start of a day where the person is. While its year is still being typed, there is none. */
function midnight(day: string, later = 0): string | undefined {
  if (day < "1000") return undefined;
  const moment = new Date(`${day}T00:00`);
  moment.setDate(moment.getDate() + later);
  return moment.toJSON() ?? undefined;
}

/** The search stays out of the address, and so out of the browser's history. */
export function Items({ accounts, rest }: ViewProps): JSX.Element {
  const warnings = rest === "warnings";
  const [filters, setFilters] = useState<Filters>({ ...UNFILTERED, warnings });
  const [order, setOrder] = useState(warnings ? "score" : "newest");
  const set = (change: Partial<Filters>): void => setFilters({ ...filters, ...change });
  const { from, to, ...plain } = filters;
  const text = useSettled(filters.text);
  return (
    <>
      <section class="card" aria-label="Filters">
        <div class="searching">
          <label class="field">
            Search
            <input
              type="search"
              placeholder="Words in your posts"
              maxLength={200}
              autocomplete="off"
              spellcheck={false}
              value={filters.text}
              onInput={({ currentTarget }) => set({ text: currentTarget.value })}
            />
          </label>
          <Choice label="Order" options={ORDERS} value={order} choose={setOrder} />
        </div>
        <div class="actions">
          <Ticks filters={filters} set={set} />
          {Object.values(filters).some(Boolean) && (
            <button type="button" class="link" onClick={() => setFilters(UNFILTERED)}>
              Clear the filters
            </button>
          )}
        </div>
        <MoreFilters filters={filters} set={set} accounts={accounts.value} />
      </section>
      <section class="card" aria-labelledby="found">
        <h2 id="found" class="visually-hidden">
          Items
        </h2>
        <Results
          query={{ ...plain, text, order, since: midnight(from), before: midnight(to, 1) }}
          changed={accounts.reload}
        />
      </section>
    </>
  );
}
