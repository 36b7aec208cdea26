import type { Audience } from "../api/records";

const ADVICE: Partial<Record<Audience, string>> = {
  only_me: "Better kept to yourself.",
  friends: "Better shown only to friends or followers.",
  friends_of_friends: "Better shown only to friends of friends.",
};

/** Empty where no narrower audience would help. */
export const audienceAdvice = (suggested?: Audience | null): string => (suggested && ADVICE[suggested]) ?? "";
