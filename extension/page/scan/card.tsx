import type { JSX } from "preact";

export type Ending = "complete" | "stopped" | "left" | "stalled" | "flawed" | "trouble";

const CAUSES: Record<Exclude<Ending, "complete">, string> = {
  stopped: "You stopped it.",
  left: "The tab left your profile.",
  stalled: "The site loaded no more posts, and did not say that the list had ended.",
  flawed: "Some posts could not be read.",
  trouble: "Primeter could no longer store this account’s posts.",
};

const count = (posts: number): string => `${posts.toLocaleString("en")} ${posts === 1 ? "post" : "posts"}`;

function card(title: string, words: string, button: string, press: () => void): JSX.Element {
  return (
    <section class="scan" aria-label="Scan">
      <div role="status">
        <strong>{title}</strong>
        <div>{words}</div>
      </div>
      <button type="button" class="button" onClick={({ isTrusted }) => isTrusted && press()}>
        {button}
      </button>
    </section>
  );
}

export const progressCard = (posts: number, stop: () => void): JSX.Element =>
  card("Scanning your profile…", `${count(posts)} read. It pauses while this tab is hidden.`, "Stop", stop);

export function summaryCard(ending: Ending, posts: number, withdrawn: number, close: () => void): JSX.Element {
  if (ending !== "complete") {
    const kept = posts ? `The ${count(posts)} read ${posts === 1 ? "is" : "are"} scored, but deleted` : "Deleted";
    return card("The scan stopped early", `${CAUSES[ending]} ${kept} posts may still count.`, "Close", close);
  }
  const gone = withdrawn ? ` Your score no longer counts ${count(withdrawn)} that your profile no longer shows.` : "";
  return card("Scan finished", `${count(posts)} read.${gone}`, "Close", close);
}
