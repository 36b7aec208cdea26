import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Rewrite, Verdict } from "../../api/records";
import { Findings } from "../../panel/dismiss";
import type { Draft } from "../../protocol/messages";
import { Rewrites } from "../../ui/rewrites";
import { Failure } from "../controls/failure";
import { useAction } from "../server/action";
import { useConnection } from "../server/connection";

const PAUSE_MS = 400;

interface Props {
  text: string;
  photos: Pick<Draft, "photos" | "checked">;
  verdict: Verdict;
  apply(rewrite: Rewrite): void;
  /** Absent while there is no open store to remember a dismissal. */
  onDismissed?(): void;
}

/** What can be done about a checked draft: say less, or say that a finding is wrong. */
export function Remedies({ text, photos, verdict, apply, onDismissed }: Props): JSX.Element {
  const connection = useConnection();
  const { error, run } = useAction();
  const [offer, setOffer] = useState<{ verdict: Verdict; rewrites: Rewrite[] }>();

  useEffect(() => {
    if (verdict.level === "low") return;
    const draft = { text: text.toWellFormed(), audience: verdict.audience, ...photos };
    const ask = async (): Promise<void> =>
      setOffer({ verdict, rewrites: await connection.call("POST", "rewrites", draft) });
    const timer = setTimeout(run, PAUSE_MS, ask);
    return () => clearTimeout(timer);
  }, [connection, text, verdict]);

  const dismiss = (mark: string): Promise<void> =>
    run(() => connection.call("PUT", `dismissals/${mark}`).then(onDismissed));
  return (
    <>
      <Rewrites rewrites={offer?.verdict === verdict ? offer.rewrites : []} apply={apply} />
      {onDismissed && <Findings text={text} findings={verdict.findings} dismiss={dismiss} />}
      <Failure error={error} />
    </>
  );
}
