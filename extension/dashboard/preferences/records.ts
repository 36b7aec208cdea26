import type { Account, AccountName, Audience } from "../../api/records";
import type { components } from "../../api/schema.generated";
import { accountName } from "../../panel/names";

type Schemas = components["schemas"];

export type Awareness = Schemas["Awareness"];
export type Depth = Schemas["Depth"];
export type ExampleReceipt = Schemas["ExampleReceipt"];
export type Habit = Schemas["Habit"];
export type LearnerAudit = Schemas["LearnerAudit"];
export type Limit = Schemas["Limit"];
export type OverduePosts = Schemas["OverduePosts"];
export type Preset = Schemas["Preset"];
export type PrivacyBudget = Schemas["PrivacyBudget"];
export type Topic = Schemas["Topic"];

/** Saves a change, then loads what it may have altered. */
export type Change = (method: "POST" | "PUT" | "DELETE", path: string, body?: object) => Promise<void>;

const AUDIENCES: readonly (readonly [Audience, string])[] = [
  ["public", "everyone"],
  ["friends_of_friends", "friends of friends"],
  ["friends", "friends or followers"],
  ["only_me", "nobody else"],
];

/** Those that the account's network has. Null stands for all accounts. */
export const audiencesOf = (account: Account | null): typeof AUDIENCES =>
  AUDIENCES.filter(([audience]) => audience !== "friends_of_friends" || !account || account.network === "facebook");

export const nameOf = ({ network, id }: Account): AccountName => ({ network, id });
export const labelOf = (account: Account | null): string =>
  account ? accountName(account.network, account) : "All accounts";

export function duration(days: number): string {
  const [count, unit] =
    days % 365 === 0 ? [days / 365, "year"] : days % 30 === 0 ? [days / 30, "month"] : [days, "day"];
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

export function describe({ breadth, depth, lifetime }: Limit): string {
  const parts = [
    breadth !== "public" &&
      `warns if shown to more than ${breadth === "only_me" ? "you" : new Map(AUDIENCES).get(breadth)}`,
    depth === "general" && "warns about exact details",
    depth === "hint" && "warns about more than a hint",
    lifetime && `comes up for review after ${duration(lifetime)}`,
  ].filter(Boolean);
  return parts.join("; ") || "no limit";
}
