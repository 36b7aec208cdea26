import type { Audience } from "../api/records";

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const SEEN_BY: Record<Audience, string> = {
  public: "Anyone can see it",
  unknown: "Counts as public",
  friends_of_friends: "Friends of friends can see it",
  friends: "Friends can see it",
  only_me: "Only you can see it",
};
