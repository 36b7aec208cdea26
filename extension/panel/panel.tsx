import "../ui/theme.css";
import "./panel.css";
import "./controls.css";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Overview, Result } from "../protocol/messages";
import { serially } from "../protocol/pacing";
import { send } from "../protocol/send";
import { SITES } from "../sites";
import { Logo } from "../ui/logo";
import type { Act } from "./act";
import { Adapted } from "./adapted";
import { ProfilePictureCard } from "./profile-picture";
import { Situation } from "./situation";

const POLL_MS = 2000;

/** The popup, which is also what the on-page badge opens and the page shown on install. */
export function Panel({ tab, close }: { tab?: number; close?: () => void }): JSX.Element | null {
  const [answer, setAnswer] = useState<Result<Overview>>();
  const [error, setError] = useState("");
  const load = useMemo(() => serially(async () => setAnswer(await send("overview", { tab }))), [tab]);
  useEffect(() => {
    void load();
    const timer = setInterval(() => !document.hidden && load(), POLL_MS);
    return () => clearInterval(timer);
  }, [load]);

  const act: Act = async (type, data) => {
    setError("");
    const result = await send(type, data);
    if (!result.ok) setError(result.message);
    await load();
  };

  if (!answer) return null;
  const overview: Overview = answer.ok
    ? answer.value
    : { visit: null, situation: { state: answer.trouble, message: answer.message }, accounts: [], off: [] };
  const { visit, situation, off, fit, picture } = overview;
  const card = picture && tab !== undefined && (
    <ProfilePictureCard picture={picture} tab={tab} here={visit?.switchOn} act={act} />
  );
  const warnAgain =
    fit?.passing && situation.state === "scored" && tab !== undefined ? () => act("warnAgain", { tab }) : undefined;
  const cardFirst = visit?.switchOn !== undefined || picture?.suggestion?.asks;
  return (
    <div class="panel">
      <header>
        <Logo size={24} />
        <h1>Primeter</h1>
        {close && (
          <button type="button" class="close" aria-label="Close" onClick={close}>
            ×
          </button>
        )}
      </header>
      <main>
        <Adapted fit={fit} title="Your draft" warnAgain={warnAgain} />
        {cardFirst && card}
        <Situation overview={overview} tab={tab} act={act} />
        {!cardFirst && card}
        <p class="error" role="alert">
          {error}
        </p>
      </main>
      <footer>
        {SITES.filter(({ network }) => !visit || visit.network === network).map(({ network, label }) => (
          <button
            key={network}
            type="button"
            class="switch"
            role="switch"
            aria-checked={!off.includes(network)}
            onClick={() => act("switch", { network, on: off.includes(network) })}
          >
            Use on {label}
          </button>
        ))}
        {situation.state !== "unpaired" && (
          <button type="button" class="button" onClick={() => act("dashboard", null)}>
            Open Primeter
          </button>
        )}
      </footer>
    </div>
  );
}
