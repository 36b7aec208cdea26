import type { JSX } from "preact";
import { Logo } from "../ui/logo";
import { Sentence } from "../ui/sentence";

const NEW_LINK =
  "Open Primeter from your applications, or run `primeter`, for a fresh page. If you have the extension, you can choose “Open Primeter” there instead.";
const WORDS = {
  down: [
    "Primeter is not running",
    "Nothing is being checked, and nothing is lost. Open Primeter from your applications, or run `primeter`, for a fresh page.",
  ],
  signed_out: ["This page needs a new link", `A link works until Primeter stops. ${NEW_LINK}`],
  used_link: ["This link has been used or has expired", `Each link works once, to keep others out. ${NEW_LINK}`],
} as const;

export function Unreachable({ why }: { why: keyof typeof WORDS }): JSX.Element {
  const [title, remedy] = WORDS[why];
  return (
    <main class="unreachable">
      <section class="card" role="alert">
        <Logo size={48} name="Primeter" />
        <h1>{title}</h1>
        <p>
          <Sentence text={remedy} />
        </p>
      </section>
    </main>
  );
}
