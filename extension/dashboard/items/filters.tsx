import type { JSX } from "preact";
import type { Placement, Standing } from "../../api/records";
import { AccountChoice } from "../accounts/choice";
import { Choice } from "../controls/choice";
import { useResource } from "../server/resource";

export const UNFILTERED = {
  text: "",
  account: "",
  kind: "",
  category: "",
  audience: "",
  from: "",
  to: "",
  warnings: false,
  pictured: false,
  unchecked: false,
};
export type Filters = typeof UNFILTERED;

const KINDS = [
  ["", "Any"],
  ["post", "Posts"],
  ["reply", "Replies"],
  ["repost", "Reposts"],
  ["like", "Likes"],
  ["profile", "Profiles"],
] as const;
const AUDIENCES = [
  ["", "Any"],
  ["public", "Anyone"],
  ["friends_of_friends", "Friends of friends"],
  ["friends", "Friends"],
  ["only_me", "Only me"],
  ["unknown", "Not known"],
] as const;
const TICKS = [
  ["warnings", "With warnings"],
  ["pictured", "With photos"],
  ["unchecked", "Not fully checked"],
] as const;
const DAYS = [
  ["from", "From"],
  ["to", "Up to"],
] as const;

interface Props {
  filters: Filters;
  set(change: Partial<Filters>): void;
}

export function Ticks({ filters, set }: Props): JSX.Element {
  return (
    <>
      {TICKS.map(([name, label]) => (
        <label key={name} class="toggle">
          <input type="checkbox" checked={filters[name]} onChange={() => set({ [name]: !filters[name] })} />
          {label}
        </label>
      ))}
    </>
  );
}

export function MoreFilters({ filters, set, accounts }: Props & { accounts: Standing[] | undefined }): JSX.Element {
  const categories = (useResource<Placement[]>("tiers").value ?? [])
    .map(({ category, label }) => [category, label.charAt(0).toUpperCase() + label.slice(1)] as const)
    .toSorted((a, b) => a[1].localeCompare(b[1]));
  const bound = (name: "account" | "kind" | "category" | "audience") => ({
    value: filters[name],
    choose: (value: string) => set({ [name]: value }),
  });
  return (
    <details>
      <summary>More filters</summary>
      <div class="filters">
        <AccountChoice all={accounts} {...bound("account")} />
        <Choice label="Kind" options={KINDS} {...bound("kind")} />
        <Choice label="Reveals" options={[["", "Anything"], ...categories]} {...bound("category")} />
        <Choice label="Who can see it" options={AUDIENCES} {...bound("audience")} />
        {DAYS.map(([name, label]) => (
          <label key={name} class="field">
            {label}
            <input
              type="date"
              max="2999-12-31"
              value={filters[name]}
              onChange={({ currentTarget }) => set({ [name]: currentTarget.value })}
            />
          </label>
        ))}
      </div>
    </details>
  );
}
