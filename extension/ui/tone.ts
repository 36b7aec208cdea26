export type Tone = "safe" | "caution" | "danger" | "unknown";

/** A rating, or a single leak, which has no status. */
export interface Graded {
  level: "low" | "medium" | "high";
  status?: "warn" | "incomplete" | "clear";
}

/** Only what was fully checked and found clear gets the safe colour. */
export function toneOf({ level, status }: Graded): Tone {
  if (level === "high") return "danger";
  if (level === "medium" || status === "warn") return "caution";
  return status === "clear" ? "safe" : "unknown";
}

export function headlineOf(graded: Graded): string {
  if (graded.level === "low" && graded.status === "incomplete") return "Not fully checked";
  return { safe: "Low risk", unknown: "Low risk", caution: "Some risk", danger: "High risk" }[toneOf(graded)];
}

/** A bare 0 would read as safe, so one that rests on unchecked content is drawn as a question. */
export function figureOf(score: number | null, tone: Tone): string {
  if (score === null) return "?";
  return `${Math.round(score)}${tone === "unknown" && score < 0.5 ? "?" : ""}`;
}
